"""Visit every text in a request or a reply, and build a copy with each one changed."""

import json
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from . import client_fields, fields
from .attachments import PARTS, Attachment, File, as_text_part
from .fields import fold
from .json_body import Json, load

# An age or a CVC can stand in the user's data. Among settings, only a long number is suspect.
_SMALLEST_IN_DATA, _SMALLEST_ELSEWHERE = 10, 1_000_000
_LONGEST_CUE = 40


class Text(NamedTuple):
    value: str
    cue: str | None = None  # the name of its field; None for prose
    by_model: bool = False
    # Only rules read a setting, since the tagger would take a voice for a person.
    kind: Literal["", "setting", "number"] = ""
    file: str = ""  # the digest of the picture or document that it was read from

    def __repr__(self) -> str:
        return f"Text({len(self.value)} characters)"


class Place(Enum):
    """Whose an object is that the API does not define."""

    TOOL_DATA = auto()  # a tool's arguments or result, where anything may be personal
    LABELS = auto()  # metadata, where the user's values stand beside a client's own ids
    UNKNOWN = auto()
    SETTINGS = auto()


# Given a tool call's block and the key of its input, returns the new input.
CallChange = Callable[[Json, str], Any]
# Given a picture or a document and its text, returns its content, or None to send the text.
FileChange = Callable[[Text, File], bytes | None]


class Walk:
    """With `change_call` it walks a reply, in which the input of a tool call is changed whole."""

    def __init__(
        self,
        change: Callable[[Text], str],
        change_call: CallChange | None = None,
        change_file: FileChange = lambda _, file: file.content,
    ) -> None:
        self._change, self._change_call, self._change_file = change, change_call, change_file
        self.files: dict[Text, File] = {}  # the pictures and documents, by their texts
        self.read_attachments = self.unread_attachments = self.removed_coordinates = 0
        self.compactions: list[str] = []  # the strings that stand for earlier turns
        self.has_tools = False
        self.string_arguments: set[str] = set()  # what a tool's schema declares as a string
        self.labels: set[Text] = set()  # the texts of metadata
        self._extracted: list[str] = []

    def block(self, block: Json, parent: str = "", by_model: bool = False) -> Json:
        """An object that the API defines, such as the body itself."""
        # A long history is mostly plain messages, so they skip the general case.
        role, content = block.get("role"), block.get("content")
        if len(block) == 2 and role in ("user", "assistant") and isinstance(content, str):
            return {**block, "content": self._text(content, None, by_model or role == "assistant")}
        kind = fields.kind_of(block)
        if kind.startswith("compaction"):
            summaries = (block.get("encrypted_content"), content)
            self.compactions += [each for each in summaries if each and isinstance(each, str)]
        if kind and fields.is_sealed(block, kind, in_reply=bool(self._change_call)):
            return block
        self.has_tools |= fields.is_about_tools(block)
        by_model, changed = by_model or fields.is_by_model(block, kind), {}
        extracted_before = len(self._extracted)
        for key, value in self._without_coordinates(block).items():
            if fields.is_kind(key, value):
                changed[key] = value
            elif key == "content" and isinstance(value, str):
                changed[key] = self._text(value, None, by_model)
            elif key == "messages" and fields.is_list_of_objects(value):
                changed[key] = [self.block(message, key, by_model) for message in value]
            elif self._change_call and fields.is_call_input(key, kind, parent):
                changed[key] = self._change_call(block, key)
            elif fields.is_untouched(fold(key), value, block):
                changed[key] = value
            else:
                new_key = self._key(key, by_model, Place.UNKNOWN)
                changed[new_key] = self._field(key, value, block, parent, by_model)
        if len(self._extracted) > extracted_before and (kind in PARTS or parent == "inlinedata"):
            return as_text_part(changed, self._extracted.pop())
        return changed

    def _field(self, key: str, value: Any, block: Json, parent: str, by_model: bool) -> Any:
        name = fold(key)
        if isinstance(value, str):
            if fields.is_binary(name, value, block, parent):
                return self._attachment(Attachment(value, block), by_model)
            if fields.is_opaque(name, value, block):
                return value
            if by_model or name in fields.PROSE:
                return self._text(value, None, by_model)
        elif fields.is_tool_data(name, value, block, parent):
            return self.data(value, "", by_model, Place.TOOL_DATA)
        elif name in fields.LABELS:
            return self.data(value, "", by_model, Place.LABELS)
        elif isinstance(value, list):
            return [self._field(key, each, block, parent, by_model) for each in value]
        elif name in fields.SCHEMAS or (name == "response" and parent == "functiondeclarations"):
            return self._schema(value, "")
        elif isinstance(value, dict) and name in fields.STRUCTURE:
            return self.block(value, name, by_model)
        is_setting = client_fields.holds_settings(parent) or not (parent or isinstance(value, dict))
        return self.data(value, key, by_model, Place.SETTINGS if is_setting else Place.UNKNOWN)

    def data(self, value: Any, key: str, by_model: bool, place: Place) -> Any:
        """A value whose meaning the API does not fix."""
        if isinstance(value, list):
            return [self.data(each, key, by_model, place) for each in value]
        if isinstance(value, dict):
            if place is Place.UNKNOWN and client_fields.holds_settings(fold(key)):
                place = Place.SETTINGS
            elif place is Place.SETTINGS and client_fields.may_be_personal(fold(key)):
                place = Place.UNKNOWN
            if place in (Place.SETTINGS, Place.UNKNOWN):
                value = self._without_coordinates(value)
            return {
                self._key(name, by_model, place): self.data(each, name, by_model, place)
                for name, each in value.items()
            }
        if not isinstance(value, str):
            return self._number(value, key, by_model, place)
        if place is not Place.TOOL_DATA:
            return self._outside_content(value, key, by_model, place)
        is_prose = "\n" in value and fold(key) in fields.PROSE
        return self._text(value, None if is_prose else key, by_model)

    def _without_coordinates(self, settings: Json) -> Json:
        """An API needs numbers there, so no placeholder can stand in. The place is left out."""
        if self._change_call or not (keys := client_fields.exact_place_in(settings)):
            return settings
        self.removed_coordinates += 1
        return {key: value for key, value in settings.items() if key not in keys}

    def _outside_content(self, value: str, key: str, by_model: bool, place: Place) -> str:
        name = fold(key)
        if client_fields.is_own_id(name, value) or client_fields.is_time_zone(value):
            return value
        if place is not Place.LABELS and fields.is_kind(key, value):
            return value
        if value.startswith('{"'):  # clients pack their labels as JSON in a string
            with suppress(ValueError, RecursionError):
                packed = load(value)
                changed = self.data(packed, "", by_model, Place.LABELS)
                compact = json.dumps(changed, ensure_ascii=value.isascii(), separators=(",", ":"))
                return value if changed == packed else compact
        if client_fields.is_setting(name, value, place is Place.SETTINGS):
            return self._change(Text(value, "", by_model, "setting"))
        return self._text(value, key, by_model, place)

    def _number(self, value: Any, key: str, by_model: bool, place: Place) -> Any:
        name = fold(key)
        if isinstance(value, float) and client_fields.is_coordinate(name):
            written = repr(value) if client_fields.is_exact_coordinate(name, value) else ""
        else:
            is_users = place in (Place.TOOL_DATA, Place.LABELS)
            smallest = _SMALLEST_IN_DATA if is_users else _SMALLEST_ELSEWHERE
            is_plain = not value or value % 1 or abs(value) < smallest or fields.is_quantity(name)
            written = "" if is_plain else str(int(value))
        if not written:
            return value
        changed = self._change(Text(written, key[-_LONGEST_CUE:], by_model, "number"))
        return value if changed == written else changed

    def _key(self, key: str, by_model: bool, place: Place) -> str:
        if place is not Place.TOOL_DATA and fields.is_field_name(key, place is Place.LABELS):
            return key
        return self._text(key, "", by_model, place)

    def _schema(self, node: Any, member: str) -> Any:
        if isinstance(node, list):
            return [self._schema(each, member) for each in node]
        if isinstance(node, dict):
            return {key: self._keyword(fold(key), each, member) for key, each in node.items()}
        return self._text(node, "", False) if isinstance(node, str) else node

    def _keyword(self, name: str, value: Any, member: str) -> Any:
        if name in fields.SCHEMA_MEMBERS and isinstance(value, dict):
            return {key: self._schema(each, key) for key, each in value.items()}
        if name in fields.SCHEMA_SAMPLES:
            is_choice = name == "enum" and isinstance(value, list) and str(value).islower()
            return self.data(value, member, False, Place.SETTINGS if is_choice else Place.UNKNOWN)
        if name == "type" and "string" in str(value).lower():
            self.string_arguments.add(member)
        is_word = name in fields.SCHEMA_WORDS and not isinstance(value, dict)
        if is_word or (isinstance(value, str) and fields.is_opaque(name, value, {})):
            return value
        return self._schema(value, member)

    def _attachment(self, attachment: Attachment, by_model: bool) -> str:
        if not (file := None if self._change_call else attachment.file()):
            self.unread_attachments += 1
            return attachment.data
        self.read_attachments += 1
        document = file.document
        if not document.is_extracted:
            masked = self._change(Text(document.text)) if document.text.strip() else document.text
            is_same = masked == document.text
            return attachment.data if is_same else attachment.with_text(masked, document)
        masked = self._change(text := Text(document.text, by_model=by_model, file=file.digest))
        self.files[text] = file
        if (content := self._change_file(text, file)) is None:
            self._extracted.append(masked)
            return attachment.with_text(masked, document)
        if content is file.content:
            self.unread_attachments += bool(document.unread)
            return attachment.data
        return attachment.with_content(content)

    def _text(self, value: str, cue: str | None, by_model: bool, place: Place | None = None) -> str:
        if fields.is_data_url(value):
            return self._attachment(Attachment(value, {}), by_model)
        if not value or value.isspace():
            return value
        text = Text(value, cue and cue[-_LONGEST_CUE:], by_model)
        if place is Place.LABELS:
            self.labels.add(text)
        return self._change(text)


def texts_in(body: Json) -> tuple[list[Text], Walk]:
    """Each text of a request in order, and the walk that found them."""
    texts: list[Text] = []

    def note(text: Text) -> str:
        texts.append(text)
        return text.value

    walk = Walk(note)
    walk.block(body)
    return texts, walk
