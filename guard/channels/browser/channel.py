"""Answer the extension's requests. docs/browser.md lists them.

A page holds one thing at a time. Each request runs on a thread of its own, which may wait for the
person, so a review in one tab never delays a clean prompt in another.
"""

import base64
import threading
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple, Protocol

from pydantic import BaseModel, ConfigDict, ValidationError

from ...core.channel import Channel
from ...core.errors import CancelledError, HushgateError, InputError, RefusedError
from ...core.limits import LARGEST_DOCUMENT, TooLargeError
from ...engine import Engine
from ...mask.draft import Draft
from ...release.gate import Delivery
from ..approval import Approval, Ask, DeclinedError
from ..file_draft import release_copy
from ..file_review import FileReview, has_pictures
from .answers import note_released, restorations
from .decisions import Decisions
from .hold import Hold
from .offsets import in_utf16
from .upload import Upload

Reply = dict[str, Any]
UnreadCause = Literal["size", "whole", "part"]


class Person(Protocol):
    """The dialogs. Any thread may ask, and cancelling a future closes its dialog."""

    def review(self, draft: Draft, site: str) -> Future[Draft | None]: ...

    def allow_unread(self, name: str, cause: UnreadCause, site: str) -> Future[bool]: ...


class Page(NamedTuple):
    connection: Hashable
    number: int


class _Request(BaseModel):
    model_config = ConfigDict(strict=True, hide_input_in_errors=True)

    action: Literal[
        "send", "paste", "confirm", "withdraw", "mark", "restore", "open", "part", "file", "fetch"
    ]
    page: int
    host: str = ""
    text: str = ""  # a prompt, a file's name, or a part of a file in base64
    texts: list[str] = []
    offset: int = 0
    size: int = 0


class BrowserChannel:
    def __init__(self, engine: Callable[[], Engine], person: Person) -> None:
        self._engine, self._person = engine, person
        self._holds: dict[Page, Hold] = {}
        self.decisions = Decisions()

    def handle(
        self, connection: Hashable, message: Mapping[str, Any], reply: Callable[[Reply], object]
    ) -> None:
        """Returns at once. `reply` is called exactly once, perhaps on another thread."""
        try:
            job = self._job(connection, _Request.model_validate(message))
        except ValidationError:
            reply({"error": "outdated"})
        except HushgateError as error:
            reply({"error": "failed", "cause": str(error)})
        else:
            _in_background(lambda: reply(_outcome(job)))

    def disconnect(self, connection: Hashable) -> None:
        for page in [page for page in self._holds if page.connection == connection]:
            self._withdraw(page)

    def _job(self, connection: Hashable, request: _Request) -> Callable[[], Reply]:
        """Updates the holds here, on the caller's thread, so that requests count in their order."""
        page, action = Page(connection, request.page), request.action
        if action == "withdraw":
            self._withdraw(page)
            return dict
        if not (site := self._engine().settings.browser.site_of(request.host)):
            raise InputError("This site is not in Hushgate's list. Reload the page.")
        if action == "mark":
            return partial(self._mark, site, request.text)
        if action == "restore":
            return partial(self._restore, site, request.texts)
        if action in ("send", "paste", "open"):
            self._withdraw(page)
            delivery = Delivery(Channel.BROWSER, site)
            self._holds[page] = Hold(delivery.noting(act="file" if action == "open" else action))
        if not (hold := self._holds.get(page)):
            raise HushgateError("Hushgate was restarted meanwhile. Try again.")
        steps = {
            "send": self._prompt,
            "paste": self._prompt,
            "confirm": self._confirm,
            "open": lambda *_: {"size": LARGEST_DOCUMENT},
            "part": _take_part,
            "file": self._file,
            "fetch": _give_part,
        }
        return partial(steps[action], hold, request)

    def _withdraw(self, page: Page) -> None:
        if (hold := self._holds.pop(page, None)) and (approval := hold.withdraw()):
            _in_background(lambda: approval.refuse(self._engine().gate, hold.delivery))

    def _mark(self, site: str, text: str) -> Reply:
        """The values to underline. It stores and certifies nothing."""
        engine = self._engine()
        draft = engine.drafter.draft(text, "label")
        approval = self.decisions.approval(site, draft, Ask.IF_PERSONAL, engine.policy)
        spans = [item.span for item in approval.draft.items if item.action == "mask"]
        values = in_utf16(text, [(span.start, span.end, span.label) for span in spans])
        return {"values": values, "isPersonal": approval.needs_person}

    def _restore(self, site: str, texts: list[str]) -> Reply:
        found = restorations(self._engine().table, site, texts)
        return {"restorations": list(map(in_utf16, texts, found))}

    def _approval(self, hold: Hold, draft: Draft) -> Approval:
        """Opens the review if the draft needs one, and raises if the person cancels it."""
        engine, site = self._engine(), hold.delivery.destination
        trusted = any(
            d.name == site and d.mask_without_asking for d in engine.settings.destinations
        )
        ask = Ask.IF_BLOCKED if trusted else Ask.IF_PERSONAL
        approval = self.decisions.approval(site, draft, ask, engine.policy)
        if has_pictures(draft) or FileReview.of(draft).left_out:
            approval = Approval(draft, Ask.ALWAYS)  # OCR misses things, and a lost part is news
        if approval.needs_person:
            approval = approval.answered(hold.wait_for(self._person.review(approval.draft, site)))
        if approval.is_declined:
            raise self._declined(hold, approval)
        return approval

    def _declined(self, hold: Hold, approval: Approval) -> DeclinedError:
        approval.refuse(self._engine().gate, hold.delivery)
        return DeclinedError()

    def _prompt(self, hold: Hold, request: _Request) -> Reply:
        """A prompt with edits is released only by `confirm`, once the editor is read back."""
        draft = self._engine().drafter.draft(request.text, progress=hold.raise_if_withdrawn)
        approval = self._approval(hold, draft)
        edits = in_utf16(request.text, approval.draft.edits)
        if request.action == "paste" or not edits:
            hold.raise_if_withdrawn()
            self._release(hold, approval, ends_message=request.action == "send")
        elif not hold.keep_for_read_back(approval):
            raise self._declined(hold, approval)
        return {"edits": edits}

    def _confirm(self, hold: Hold, request: _Request) -> Reply:
        if not (approval := hold.withdraw()):
            raise DeclinedError
        if request.text != approval.draft.payload:
            self._engine().gate.refuse(approval.draft, hold.delivery, "stopped")
            return {"error": "read_back"}
        self._release(hold, approval, ends_message=True)
        return {}

    def _release(self, hold: Hold, approval: Approval, ends_message: bool) -> None:
        engine, site = self._engine(), hold.delivery.destination
        # The text may hold placeholders from an earlier paste, which must stay restorable.
        payload = approval.release(engine.gate, hold.delivery, may_be_answer=True)
        note_released(engine.table, site, payload)
        if ends_message:
            self.decisions.forget(site)
        elif approval.is_reviewed:
            self.decisions.remember(site, approval.draft)

    def _file(self, hold: Hold, request: _Request) -> Reply:
        is_too_large = request.size > LARGEST_DOCUMENT
        if not is_too_large and request.size != len(hold.content):
            raise InputError("The file changed while it was being read. Attach it again.")
        content, hold.content = None if is_too_large else bytes(hold.content), bytearray()
        upload = Upload(self._engine(), request.text, content, hold.raise_if_withdrawn)
        approval = self._approval(hold, upload.draft)
        engine, draft, delivery = self._engine(), approval.draft, hold.delivery
        if file := upload.copy(draft):
            name, content = release_copy(
                engine, file, delivery, approval.is_reviewed, hold.raise_if_withdrawn
            )
            hold.content = bytearray(content)
            reply: Reply = {"name": name, "size": len(content)}
        else:
            name, original = upload.original(draft)
            if has_consent := bool(original.reading.unread):
                cause: UnreadCause = "part" if original.reading.text else "whole"
                self._ask_consent(hold, approval, request.text, "size" if is_too_large else cause)
            hold.raise_if_withdrawn()
            engine.gate.release_file(draft, delivery, original, approval.is_reviewed, has_consent)
            reply = {"name": name}  # the extension still has the content
        note_released(engine.table, delivery.destination, draft.payload)
        return reply

    def _ask_consent(self, hold: Hold, approval: Approval, name: str, cause: UnreadCause) -> None:
        """Returns only if the person lets the file leave unread."""
        engine = self._engine()
        if engine.settings.browser.unread_files == "refuse":
            engine.gate.refuse(approval.draft, hold.delivery, "stopped")
            raise RefusedError("It cannot be read, and browser.unread_files refuses such files.")
        if not hold.wait_for(self._person.allow_unread(name, cause, hold.delivery.destination)):
            raise self._declined(hold, approval)


def _take_part(hold: Hold, request: _Request) -> Reply:
    hold.content += base64.b64decode(request.text, validate=True)
    if len(hold.content) > LARGEST_DOCUMENT:
        hold.content = bytearray()
        raise TooLargeError("The file", LARGEST_DOCUMENT)
    return {}


def _give_part(hold: Hold, request: _Request) -> Reply:
    part = hold.content[request.offset : request.offset + request.size]
    return {"text": base64.b64encode(part).decode()}


def _outcome(job: Callable[[], Reply]) -> Reply:
    try:
        return job()
    except (DeclinedError, CancelledError):
        return {"error": "cancelled"}
    except HushgateError as error:
        return {"error": "failed", "cause": str(error)}
    except Exception as error:  # a library's own message could quote the text
        return {"error": "failed", "cause": f"Unexpected {type(error).__name__}."}


def _in_background(job: Callable[[], object]) -> None:
    def run() -> None:
        with suppress(HushgateError):  # a refusal could not be logged, and nobody waits for it
            job()

    # A daemon, because a locked keyring can block for ever and must not stop the app quitting.
    threading.Thread(target=run, name="hushgate-browser", daemon=True).start()
