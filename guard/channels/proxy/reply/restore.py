"""Restore one reply with its conversation's values, and remember how the model wrote it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from ....core.errors import HushgateError
from ....mask.copies import Copies
from ....mask.history import MaskedValue, MaskRecord, Part
from ....mask.restore_stream import Restorer
from ....text.escapes import IN_JSON, Unescaped
from ....text.placeholders import Placeholder, placeholders_in
from ..conversation.history import ConversationHistory, Key, files_of, written_by_model
from ..conversation.stored_ids import StoredIds, stored_ids_given_by
from ..request.fields import kind_of
from ..request.json_body import Json, at, dump, load
from ..request.walk import Text, Walk, texts_in
from .call.outbound import hosts_in, is_outbound
from .call.restore import CallRestorer
from .call.secret_files import SecretFiles

# The service has run these already, with placeholders. The client only shows them.
_RUN_BY_THE_SERVICE = (
    "server_tool",
    "mcp_tool",
    "mcp_call",
    "web_search",
    "google_",
    "url_context",
)
_SERVICES_OWN = "run by the service"  # in place of such a tool's name, which never has spaces


@lru_cache(maxsize=16_384)  # every turn reads its whole conversation's stand-ins again
def _placeholders(stand_in: str) -> tuple[Placeholder, ...]:
    return tuple(placeholders_in(stand_in))


def tool_of(call: Json) -> str | None:
    """None if the block does not name its tool."""
    kind = kind_of(call)
    if any(each in kind for each in _RUN_BY_THE_SERVICE):
        return _SERVICES_OWN
    if isinstance(name := call.get("name"), str):
        return name
    return kind if kind.endswith("_call") else None


def _legible(written: str) -> str:
    with suppress(ValueError, RecursionError, AttributeError):
        members = load(written).items()
        return "\n".join(f"{name}: {v if isinstance(v, str) else dump(v)}" for name, v in members)
    return written


class Sent(NamedTuple):
    """What restoring needs to know of the request."""

    marks: tuple[MaskedValue, ...]  # of the whole conversation
    copies: Copies
    string_arguments: frozenset[str]
    is_high_risk: Callable[[MaskedValue], bool]
    stored_ids: StoredIds


@dataclass
class OutboundCall:
    """A tool call that would carry blocking values to another host."""

    tool: str
    text: str = field(repr=False)  # its input, with those values still as placeholders
    labels: list[str]
    hosts: list[str] = field(repr=False)
    files: list[str] = field(default_factory=list, repr=False)  # that it names, and that hold them
    is_approved: bool = False


class Reply:
    """It never asks the table, so a reply cannot draw out another conversation's values."""

    def __init__(self, sent: Sent, history: ConversationHistory) -> None:
        self._sent, self._history = sent, history
        self._given = tuple(mark for mark in sent.marks if mark.action == "mask")
        self._overridden = [mark for mark in sent.marks if mark.action == "override"]
        self._noted: set[Key] = set()
        self._outbound: dict[str, OutboundCall] = {}  # by input, which a stream repeats
        self._judged: set[tuple[str, str]] = set()
        self.undecided: list[OutboundCall] = []  # until approved, they keep their placeholders
        self._unplaced: set[Placeholder] = set()
        self.unquoted: list[str] = []  # the labels of values that found no safe spelling in a call
        self._files: SecretFiles | None = None
        self._ids = set(sent.stored_ids.growing)  # by which a later request may continue it
        self.streamed_tool = ""  # that the current event is about, as an earlier one named it
        self.unsaved: dict[Key, MaskRecord] = {}
        self.tokens_used: int | None = None  # as the upstream counted them
        self.hides_usage = False  # the proxy asked for that count, and the client did not

    @property
    def has_values(self) -> bool:
        return bool(self._given)

    @cached_property
    def _known(self) -> dict[Placeholder, tuple[MaskedValue, Part]]:
        return {
            placeholder: (mark, part)
            for mark in self._given
            if mark.choice == "mask"  # it left neither as a derived key nor withheld
            for part in (Part(mark.stand_in, mark.value, mark.value), *mark.parts)
            for placeholder in _placeholders(part.stand_in)
        }

    @cached_property
    def _values(self) -> dict[Placeholder, str]:
        return {placeholder: part.value for placeholder, (_, part) in self._known.items()}

    @cached_property
    def _call_restorer(self) -> CallRestorer:
        parts = {placeholder: part for placeholder, (_, part) in self._known.items()}
        return CallRestorer(parts, self._sent.copies, self._sent.string_arguments)

    def follow_files(self, request: Json, earlier_ids: list[str]) -> None:
        """Learn from the masked request which files hold blocking values. Blocks on the disk."""
        is_stored = self._sent.stored_ids.reply_is_stored  # a call's result then comes without it
        if is_stored or any(map(self._sent.is_high_risk, self._given)):
            known = self._known.items()
            labels = {p: mark.label for p, (mark, _) in known if self._sent.is_high_risk(mark)}
            earlier = self._history.recall(map(files_of, earlier_ids)).values()
            self._files = SecretFiles(labels, (fact for each in earlier for fact in each.files))
            self._files.note_request(request)
            self._note_files()

    def _note_files(self) -> None:
        if self._files and (record := MaskRecord(files=self._files.facts)).files:
            self.unsaved |= {files_of(stored_id): record for stored_id in self._ids}

    def restorer(self) -> Restorer:
        return Restorer(self._values, self._sent.copies)

    def restore(self, body: Json) -> Json:
        """A whole reply, or the texts that stand whole in one event of a stream."""
        tokens = at(body, "usage", "total_tokens") or at(body, "response", "usage", "total_tokens")
        if isinstance(tokens, int) and tokens > 0:
            self.tokens_used = tokens
        walk = Walk(self._restore_text, self._restore_call)
        restored = walk.block(body)
        stored_ids = stored_ids_given_by(body) if self._sent.stored_ids.reply_is_stored else []
        for stored_id in {*walk.compactions, *stored_ids} - self._ids:
            self._ids.add(stored_id)
            self._note_files()
            if self._given:
                self._note(stored_id, MaskRecord(self._given))
        return restored

    def _restore_text(self, written: Text) -> str:
        shown = self.restorer().feed(written.value, last=True)
        if written.by_model:
            self.remember(written, shown)
        return shown

    def _restore_call(self, call: Json, key: str) -> Any:
        kind, written = kind_of(call), call[key]
        tool = tool_of(call) or self.streamed_tool
        if isinstance(written, str):
            return self.restore_input(tool, written)
        # The wrapper gives a list a name, and makes any value read as JSON.
        text = dump(written if isinstance(written, dict) else {key: written})
        shown = load(self._shown(tool, text))
        shown = shown if isinstance(written, dict) else shown[key]
        self._remember_fields({"type": kind, key: written}, {"type": kind, key: shown})
        return shown

    def restore_input(self, tool: str, written: str) -> str:
        """A call's whole input. A client may send JSON back as a string or as an object."""
        shown = self._shown(tool, written)
        if shown:
            self.remember(Text(written, by_model=True), shown)
        with suppress(ValueError, RecursionError):
            self._remember_fields({"arguments": load(written)}, {"arguments": load(shown)})
        return shown

    def _shown(self, tool: str, written: str) -> str:
        used, restored = self._used_in(written), written
        if used:
            restored, unplaced = self._call_restorer.restored(tool, written)
            self.unquoted += {used[each].label for each in unplaced - self._unplaced}
            self._unplaced |= unplaced
        if tool == _SERVICES_OWN or not self._files:
            return restored
        blocking = {p: mark for p, mark in used.items() if self._sent.is_high_risk(mark)}
        key = written
        with suppress(ValueError, RecursionError):
            key = dump(load(written))
        if key not in self._outbound and (tool, key) not in self._judged:
            self._judged.add((tool, key))
            self._files.note_reply(tool, written)
            self._note_files()
            files = self._files.sent_by(tool, written, restored)
            if files or (blocking and is_outbound(tool, restored)):
                held = _legible(self._call_restorer.restored(tool, written, blocking)[0])
                labels = sorted({mark.label for mark in blocking.values()}.union(*files.values()))
                self._outbound[key] = OutboundCall(tool, held, labels, hosts_in(held), [*files])
                self.undecided.append(self._outbound[key])
        if not (call := self._outbound.get(key)) or call.is_approved:
            return restored
        written = self._files.stopped(tool, written) if call.files else written
        return self._call_restorer.restored(tool, written, blocking)[0]

    def _used_in(self, written: str) -> dict[Placeholder, MaskedValue]:
        if not self._given:
            return {}
        found = [*placeholders_in(written)]
        if "\\" in written:
            found += placeholders_in(Unescaped(written, IN_JSON).text)
        return {each: self._known[each][0] for each in found if each in self._known}

    def _remember_fields(self, written: Json, shown: Json) -> None:
        before, after = (texts_in({"role": "assistant", **each})[0] for each in (written, shown))
        if len(before) == len(after):  # otherwise the next turn scans them
            for text, restored in zip(before, after, strict=True):
                self.remember(restored._replace(value=text.value), restored.value)

    def remember(self, written: Text, shown: str) -> None:
        """When the client sends `shown` back as the model's turn, `written` goes upstream."""
        marks = [mark for mark in self._overridden if mark.value in shown]
        if shown != written.value:
            marks += self._used_in(written.value).values()
            if any(map(self._sent.is_high_risk, marks)):
                self._note(written_by_model(shown), MaskRecord())
        record = MaskRecord(tuple(marks), whole=None if shown == written.value else written.value)
        self._note(written._replace(value=shown), record)

    def _note(self, key: Key, record: MaskRecord) -> None:
        if key not in self._noted:
            self._noted.add(key)
            self.unsaved[key] = record

    def save(self) -> None:
        """Blocks on the disk. A failure must not cost the reply: the next turn then scans it."""
        unsaved, self.unsaved = self.unsaved, {}
        with suppress(HushgateError):
            self._history.add(unsaved)
