"""Do the cycle's jobs with an engine. They block, so a front end runs them on another thread."""

from collections.abc import Callable, Iterator

from ...core.channel import Channel
from ...core.errors import CancelledError, InputError
from ...engine import Engine
from ...mask.draft import Draft
from ...mask.restore import restore_counting, restoring_edits
from ...release.gate import Delivery
from ...text.edits import Replacement
from ...text.html import edit_visible_text
from ...text.placeholders import placeholders_in
from ..file_draft import scan_document
from . import commands as do
from . import events as on
from .content import Clip
from .other_texts import other_text
from .screenshot import Screenshot, read_screenshot


def perform(job: do.Job, engine: Engine, is_wanted: Callable[[int], bool]) -> on.Answer:
    """`is_wanted(number)` lets a newer copy cut short the work on an older one."""

    def raise_if_stale(_share_done: float = 0) -> None:
        if not is_wanted(job.number):
            raise CancelledError("A newer copy took its place.")

    raise_if_stale()
    match job:
        case do.Restore(number, clip):
            text, unknown, _ = restore_counting(clip.text, engine.table)
            return on.Restored(number, text, _restored_html(clip.html, engine), unknown)
        case do.Screen(number, Clip(kind="picture") as clip):
            screenshot = read_screenshot(clip.picture, raise_if_stale)
            scan = scan_document(engine, screenshot.document, raise_if_stale)
            return on.Scanned(number, scan, False, screenshot)
        case do.MakeDraft(number, _, scan, Screenshot() as screenshot):
            return on.Drafted(number, screenshot.draft(engine, scan))
        case do.Release(number, approval, destination, Screenshot() as screenshot):
            delivery = Delivery(Channel.CLIPBOARD, destination)
            return on.Released(
                number, screenshot.release(engine, approval, delivery, raise_if_stale)
            )
        case do.Screen(number, clip):
            scan = engine.detector.scan(clip.text, raise_if_stale)
            return on.Scanned(
                number, scan, scan.route == "send" and _is_clean(clip, engine, raise_if_stale)
            )
        case do.MakeDraft(number, text, scan):
            return on.Drafted(number, engine.drafter.from_scan(text, scan))
        case do.Release(number, approval, destination):
            delivery = Delivery(Channel.CLIPBOARD, destination)
            payload = approval.release(engine.gate, delivery, may_be_answer=True)
            return on.Released(number, payload)
    raise TypeError(type(job).__name__)


def _is_clean(clip: Clip, engine: Engine, progress: Callable[[float], None]) -> bool:
    """Whether a copy whose plain text scanned clean may stay with its owner, in all its formats.

    The egress guard runs here too, since the copy can be pasted before its release is certified.
    """
    try:
        other = other_text(clip)
        if other and engine.detector.scan(other, progress).route != "send":
            return False
    except (InputError, LookupError, ValueError):  # too large or malformed to check
        return False
    return not engine.gate.leftover_values(Draft(f"{clip.text}\n{other}", "send", ()))


def _restored_html(html: str, engine: Engine) -> str:
    """Restore the visible text only. A value put into an image's address would be sent there."""

    def edits_of(text: str) -> Iterator[Replacement]:
        values = engine.table.values(set(placeholders_in(text)))
        return restoring_edits(text, values, escapes=False)

    return html and edit_visible_text(html, edits_of)
