"""Copy, hold, paste, review, release: a state machine with no I/O.

An event only records a fact. After each one, `_content` derives from all the facts what the
clipboard must hold, and `_next_step` what to do next, so no order of events can skip a check.
"""

from itertools import count

from ...mask.draft import Draft
from ..approval import Approval, Ask
from . import commands as do
from . import events as on
from .content import Clip
from .state import Choices, CopyState, Paste, Review, Reviews
from .watch import Watch, Watcher, WatchList

UNKNOWN = "unknown"  # as a destination in the log
_EVERYWHERE = ""  # as a key of `CopyState.released`; no destination has an empty name


class Cycle:
    def __init__(self, sees_pastes: bool) -> None:
        """It starts in manual mode, until it is `Configured`."""
        self.mode: on.Mode = "manual"
        self.is_paused = False
        self._sees_pastes, self._restores_answers = sees_pastes, False
        self._watcher = Watcher(WatchList())
        self._watch: Watch | None = None
        self._copy: CopyState | None = None
        self._numbers = count(1)
        self._reviews = Reviews()
        self._commands: list[do.Command] = []

    @property
    def is_active(self) -> bool:
        return self.mode != "manual" and not self.is_paused

    @property
    def watched(self) -> Watch | None:
        """The focused window's watch, if guarding that window is the clipboard's job."""
        watch = self._watch
        return watch if self.is_active and watch and watch.reason != "extension" else None

    @property
    def held(self) -> bool:
        """Whether the copy is kept from the focused window, or will be once it can be read."""
        return (copy := self._copy) is not None and self._content(copy) is None

    def is_current(self, number: int) -> bool:
        return (copy := self._copy) is not None and copy.number == number

    def handle(self, event: on.Event) -> list[do.Command]:
        """A write to the clipboard, or the read before one, is always the first command."""
        self._record(event)
        if copy := self._copy:
            self._show(copy, self._content(copy))
            self._complete_paste(copy)
            self._next_step(copy)
            is_in_ocr = copy.is_picture and copy.has_job and not copy.scan
            if is_in_ocr and (copy.paste or copy.review_asked):
                self._tell_once(copy, "reading picture")
        commands, self._commands = self._commands, []
        return commands

    # Recording facts

    def _record(self, event: on.Event) -> None:
        copy = self._copy
        match event:
            case on.Copied(clip, is_from_focus):
                self._copied(clip, is_from_focus)
            case on.Composed(payload):
                composed = CopyState(next(self._numbers), Clip(payload), None, True, pinned=True)
                composed.released[_EVERYWHERE] = payload
                self._replace(composed)
            case on.Pasted(may_be_focus) if copy:
                self._pasted(copy, may_be_focus)
            case on.Blinded() if copy:
                copy.is_blind = True
            case on.Focused(window):
                self._watcher.focus(window)
                self._judge_focus()
            case on.TabReported(connection, tab):
                self._watcher.report(connection, tab)
                self._judge_focus()
            case on.Configured(mode, restores_answers, watch_list, rules_changed):
                self.mode, self._restores_answers = mode, restores_answers
                self._watcher.watch_list = watch_list
                self._judge_focus(has_moved=False)
                if rules_changed:
                    self._reviews = Reviews()
                    self._replace(self._copy and self._copy.afresh(next(self._numbers)))
            case on.Paused(is_paused):
                self.is_paused = is_paused
                if copy and is_paused:
                    self._end_review(copy)
                    copy.pinned, copy.review_asked, copy.paste = False, False, None
            case on.ReviewAsked():
                self._review_asked()
            case on.RestoreAsked():
                self._restore_asked()
            case on.Answer(number) if copy and copy.number == number:
                self._answered(copy, event)

    def _replace(self, copy: CopyState | None) -> None:
        if self._copy:
            self._end_review(self._copy)
        self._copy = copy

    def _end_review(self, copy: CopyState) -> None:
        if copy.draft and copy.review:
            refusal = do.Refuse(Approval(copy.draft), copy.review.destination)
            self._commands += [do.CloseReview(), refusal]
            copy.review = None

    def _copied(self, clip: Clip | None, is_from_focus: bool | None = False) -> None:
        if not clip:
            return self._replace(None)
        copy = CopyState(next(self._numbers), clip, shown=clip, was_busy=clip.kind == "busy")
        copy.is_saved = bool(clip.formats) or clip.kind == "unreadable"
        self._replace(copy)
        # Holding a copy takes it from its owner for good. So where nobody can be about to paste it
        # into another program, the scan gets a moment to find that it is clean.
        is_settled = is_from_focus or (is_from_focus is None and not self.watched)
        if is_settled and copy.is_checkable and not copy.is_picture and self._guards(copy):
            copy.may_await_scan = True
            self._commands.append(do.TimeScan(copy.number))
        return None

    def _judge_focus(self, has_moved: bool = True) -> None:
        before, self._watch = self._watch, self._watcher.judge()
        if not (copy := self._copy) or self._watch == before:
            return
        copy.may_await_scan = False
        if has_moved and copy.paste and not copy.review and copy.paste.watch != self.watched:
            copy.paste = None
        if copy.failure and self.watched:  # try again: the keyring may have been unlocked since
            self._replace(copy.afresh(next(self._numbers)))

    def _pasted(self, copy: CopyState, may_be_focus: bool) -> None:
        if copy.shown is not None:
            payload = self._payload(copy)
            if may_be_focus and payload is not None and self.watched:
                self._commands.append(do.NotePaste(payload, self.watched.name))
        elif copy.review:
            if may_be_focus:
                self._commands.append(do.RaiseReview())
        # After a "no", ask again only for a real paste: a background reader may never stop.
        elif may_be_focus or not (copy.declined or copy.told):
            copy.paste = copy.paste or Paste(self.watched, may_be_focus)
            copy.declined = False
            copy.told.clear()
            if copy.failure:
                self._replace(copy.afresh(next(self._numbers)))

    def _review_asked(self) -> None:
        if not (copy := self._copy) or not copy.is_checkable:
            self._commands.append(do.Tell("nothing to review"))
        elif copy.review:
            self._commands.append(do.RaiseReview())
        else:
            self._copy = again = copy.afresh(next(self._numbers))
            again.review_asked, again.pinned = True, copy.pinned or not self.watched

    def _restore_asked(self) -> None:
        copy = self._copy
        if copy and copy.is_checkable and (copy.has_placeholders or copy.is_withheld):
            copy.restore_asked = True
            copy.told.clear()
        else:
            self._commands.append(do.Tell("nothing to restore"))

    def _answered(self, copy: CopyState, answer: on.Answer) -> None:
        if isinstance(answer, on.Restored | on.Scanned | on.Drafted | on.Released | on.Failed):
            copy.has_job = False
        match answer:
            case on.WasRead(_, clip):
                self._was_read(copy, clip)
            case on.Overdue():
                copy.may_await_scan = False
            case on.Restored(_, text, html, unknown):
                copy.restored, copy.unknown = Clip(text, html, concealed=True), unknown
                copy.is_from_assistant = self._may_be_assistant
            case on.Scanned(_, scan, is_clean, screenshot):
                copy.screenshot = screenshot
                copy.scan, copy.is_clean, copy.may_await_scan = scan, is_clean, False
            case on.Drafted(_, draft):
                copy.draft = draft
            case on.Reviewed(_, draft) if copy.draft and copy.review:
                self._reviewed(copy, copy.draft, copy.review, draft)
            case on.Dismissed():
                if copy.review:
                    self._commands.append(do.CloseReview())
                copy.review, copy.review_asked = None, False
                # The paste is now for an unwatched window, unless the mode guards everywhere.
                copy.paste = copy.paste and copy.paste._replace(watch=None)
            case on.Released(_, payload):
                copy.released[copy.releasing_to] = payload
                if not copy.approved and payload != copy.clip.text:
                    self._tell_once(copy, "masked")
            case on.Failed(_, reason):
                self._reviews.forget(copy.clip.text)
                copy.failure, copy.may_await_scan = reason, False
                if copy.is_picture:
                    copy.told.clear()  # or the failure would count as told
            case on.Expired():
                self._commands.append(do.Put(Clip()))
                self._replace(None)

    def _was_read(self, copy: CopyState, clip: Clip | None) -> None:
        copy.is_reading, copy.was_busy = False, clip is not None and clip.kind == "busy"
        if copy.was_busy:
            return
        if copy.clip.kind == "busy":
            self._copied(clip)
        elif not clip or clip.kind == "unreadable":
            copy.is_saved = True  # its owner has gone or hangs, so the text is all that we keep
        elif clip.as_first_read() == copy.clip:
            copy.clip = copy.shown = clip
            copy.is_saved = True
        else:  # a newer copy, whose announcement is still on its way
            self._copied(clip)
            if self._copy:
                self._copy.is_saved = True

    def _reviewed(self, copy: CopyState, asked: Draft, review: Review, draft: Draft | None) -> None:
        copy.approved = Choices(draft, review.watch) if draft else None
        copy.declined, copy.review, copy.review_asked = draft is None, None, False
        copy.released.clear()
        if copy.approved:
            self._reviews.remember(copy.approved)
        else:
            self._reviews.forget(copy.clip.text)
            self._commands.append(do.Refuse(Approval(asked), review.destination))
            copy.pinned, copy.paste = False, None

    # What the clipboard must hold

    def _guards_everywhere(self, copy: CopyState) -> bool:
        is_extensions = self._watch is not None and self._watch.reason == "extension"
        return copy.pinned or (self.mode == "always" and self.is_active and not is_extensions)

    def _guards(self, copy: CopyState) -> bool:
        """Whether only clean or released text may be on the clipboard now."""
        if self.watched:
            return True
        wants_values = copy.restore_asked and copy.hides_values and not self._may_be_assistant
        return self._guards_everywhere(copy) and not wants_values and not copy.clip.concealed

    @property
    def _may_be_assistant(self) -> bool:
        """True whoever guards the window, and even when nobody does, as in a pause."""
        return self._watch is not None

    def _audience(self, copy: CopyState) -> str:
        if self.watched and not self._guards_everywhere(copy):
            return self.watched.name
        return _EVERYWHERE

    def _is_approved_here(self, copy: CopyState) -> bool:
        if not copy.approved:
            return False
        # Where no watched window is involved, the person chose for wherever they will paste.
        is_for_anywhere = copy.approved.watch is None or self.watched is None
        return is_for_anywhere or copy.approved.hold_for(self.watched)

    def _payload(self, copy: CopyState) -> str | bytes | None:
        """The certified text or picture for the focused window."""
        if copy.approved and not self._is_approved_here(copy):
            return None
        return copy.released.get(self._audience(copy))

    def _restores(self, copy: CopyState) -> bool:
        by_itself = self._restores_answers and self.mode == "destination" and self.is_active
        return copy.restore_asked or by_itself

    def _content(self, copy: CopyState) -> Clip | None:
        """None is the hold."""
        clip = copy.clip
        if clip.kind == "other":
            return clip
        if not self._guards(copy):
            restores = self._restores(copy) and not self._may_be_assistant
            return copy.restored if restores and copy.has_values_to_restore else clip
        if isinstance(payload := self._payload(copy), bytes):
            return Clip(kind="picture", picture=payload)
        if payload is not None:
            return clip if payload == clip.text and copy.is_clean else Clip(payload)
        is_in_question = copy.review_asked or copy.declined or copy.approved or copy.failure
        if (copy.is_clean or copy.may_await_scan) and not copy.taken_over and not is_in_question:
            return clip  # it stays with its owner while its release is certified
        return None

    def _show(self, copy: CopyState, content: Clip | None) -> None:
        if content == copy.shown and copy.clip.kind != "busy":
            copy.was_busy = False  # so that a later hold reads at once
            return
        if not copy.is_saved:
            if not copy.is_reading:
                whole = content != copy.shown
                self._commands.insert(0, do.Read(copy.number, whole, after_pause=copy.was_busy))
            copy.is_reading = True
            return
        self._commands.insert(0, do.Put(content) if content else do.Hold())
        if copy.clip.concealed and not copy.taken_over:
            self._commands.append(do.ExpireLater(copy.number))
        copy.shown, copy.taken_over, copy.is_blind = content, True, False

    # What to do next

    def _complete_paste(self, copy: CopyState) -> None:
        paste = copy.paste
        if paste and paste.watch == self.watched and copy.shown is not None and not copy.review:
            if paste.can_repeat:
                self._commands.append(do.CompletePaste())
            copy.paste = None

    def _tell_once(self, copy: CopyState, news: do.News) -> None:
        if news not in copy.told:
            copy.told.add(news)
            self._commands.append(do.Tell(news))

    def _start(self, copy: CopyState, job: do.Job) -> None:
        copy.has_job = True
        self._commands.append(job)

    def _is_blind(self, copy: CopyState) -> bool:
        return copy.is_blind or not self._sees_pastes

    def _next_step(self, copy: CopyState) -> None:
        if not copy.is_checkable or copy.failure:
            self._explain(copy)
        elif copy.has_job or copy.review:
            pass
        elif self._restores(copy) and copy.restored is None and copy.has_placeholders:
            self._start(copy, do.Restore(copy.number, copy.clip))
        else:
            self._confirm_restore(copy)
            self._tell_unknown(copy)
            if not copy.declined and self._payload(copy) is None:
                self._move_towards_release(copy)

    def _explain(self, copy: CopyState) -> None:
        """Say why a copy cannot be released: at the paste, or at once if pastes go unseen."""
        clip, watched, guards = copy.clip, self.watched, self._guards(copy)
        if clip.kind == "other":
            if guards and not (watched and watched.reason == "doubt"):
                self._tell_once(copy, "not text")
        elif clip.concealed and not guards and self._guards_everywhere(copy):
            self._tell_once(copy, "secret unchecked")
        elif clip.kind != "busy" and not copy.told:
            is_kept_out = guards and (copy.paste or self._is_blind(copy) or copy.review_asked)
            wants_values = copy.failure and copy.has_placeholders and not guards
            if not is_kept_out and not wants_values:
                return
            copy.told.add(None)
            asks = copy.paste and watched and watched.is_guess and clip.kind != "unreadable"
            if asks and watched:
                cause: do.Cause = "secret" if clip.concealed else "unchecked"
                self._commands.append(do.AskAboutPage(copy.number, watched, cause))
            elif not copy.failure:
                self._commands.append(do.Tell("secret held" if clip.concealed else "unreadable"))
            if copy.failure:
                self._commands.append(do.Complain(copy.failure))
            if not asks:
                copy.paste = None

    def _tell_unknown(self, copy: CopyState) -> None:
        """Only for what seems to be an answer: a template with look-alikes needs no notice."""
        is_answer = copy.restore_asked or copy.has_values_to_restore or copy.is_from_assistant
        if copy.unknown and is_answer:
            self._commands.append(do.TellUnknown(copy.unknown))
            copy.unknown = 0

    def _confirm_restore(self, copy: CopyState) -> None:
        if not copy.restore_asked or copy.told:
            return
        if not copy.hides_values:
            self._tell_once(copy, "nothing to restore")
        elif self._watch and self._watch.is_guess:
            copy.told.add("restored elsewhere")
            self._commands.append(do.AskAboutPage(copy.number, self._watch, "restore"))
        else:
            self._tell_once(copy, "restored elsewhere" if self._may_be_assistant else "restored")

    def _move_towards_release(self, copy: CopyState) -> None:
        guards = self._guards(copy)
        is_wanted = bool(copy.review_asked or (copy.paste and copy.paste.watch == self.watched))
        if not copy.scan:
            if copy.is_picture:
                self._screen_picture(copy, is_wanted)
            elif guards or self.is_active:
                self._start(copy, do.Screen(copy.number, copy.clip))
            return None
        if not guards:
            return None
        if not self._is_approved_here(copy):
            recalled = self._reviews.recall(copy.clip.text, self.watched)
            if copy.approved and recalled:  # what was released under the earlier choices is void
                copy.released.clear()
            if recalled and not copy.review_asked:
                copy.approved = recalled
        ask = self._ask(copy)
        if copy.draft:
            approval = Approval(copy.draft, ask)
            if copy.approved and self._is_approved_here(copy):
                approval = approval.answered(copy.approved.draft)
            if is_wanted or not approval.needs_person:
                return self._review_or_release(copy, approval)
        elif is_wanted or copy.approved or copy.scan.route == "send" or ask is Ask.IF_BLOCKED:
            # Not sooner: a draft stores its values, and most copies never need one.
            return self._start(
                copy, do.MakeDraft(copy.number, copy.clip.text, copy.scan, copy.screenshot)
            )
        if self._is_blind(copy):
            self._tell_once(copy, "held")
        return None

    def _screen_picture(self, copy: CopyState, is_wanted: bool) -> None:
        """OCR takes seconds, so it waits for a watched window, a paste or the hotkey."""
        if not self._guards(copy) or not copy.is_saved:
            return
        if self.watched or is_wanted:
            self._start(copy, do.Screen(copy.number, copy.clip))
        # A program that takes only pictures reads nothing from the hold, so its paste goes unseen.
        if not is_wanted:
            self._tell_once(copy, "picture held" if self.watched else "held")

    def _ask(self, copy: CopyState) -> Ask:
        if copy.review_asked or copy.is_picture:  # OCR misses things
            return Ask.ALWAYS
        watched = self.watched
        trusts = watched and watched.mask_without_asking and not self._guards_everywhere(copy)
        return Ask.IF_BLOCKED if trusts else Ask.IF_PERSONAL

    def _review_or_release(self, copy: CopyState, approval: Approval) -> None:
        watched = self.watched
        destination = watched.name if watched else UNKNOWN
        if approval.needs_person:
            copy.review = Review(destination, watched)
            self._commands.append(do.OpenReview(copy.number, approval.draft, destination, watched))
            return
        if not approval.is_reviewed and copy.approved:
            copy.approved = None
            copy.released.clear()
        copy.releasing_to = self._audience(copy)
        self._start(copy, do.Release(copy.number, approval, destination, copy.screenshot))
