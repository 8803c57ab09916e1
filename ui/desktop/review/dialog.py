"""The text or picture beside exactly what will leave, with a choice for each value."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QMessageBox, QPushButton

from guard.channels.file_review import FileReview
from guard.engine import Engine
from guard.mask.draft import Draft, DraftSpan, Form
from guard.text.tables.table import Cell

from ..background import Result, Worker
from ..widgets.controls import button, label, page, row, set_primary
from ..widgets.marked_text import kind_of
from ..widgets.status_line import StatusLine
from ..wording.failures import failure_text
from .bulk import blocking, keeping, masking
from .choices import Choices
from .guess import Guess, GuessRow
from .leftovers import LeftoverWarning
from .values import ValueList
from .views import Views
from .words import key_hint, review_banner


class ReviewDialog(QDialog):
    """Once it is accepted, `draft` is what the person agreed to."""

    def __init__(
        self, engine: Engine, draft: Draft, destination: str, guess: Guess | None = None
    ) -> None:
        super().__init__(None, Qt.WindowType.WindowStaysOnTopHint)
        self._engine, self._worker = engine, Worker(self)
        self._file = draft if isinstance(draft, FileReview) else None
        self._saves = bool(self._file and self._file.saved_from)
        self.setWindowTitle(self.tr("Review – Hushgate"))
        self.views = Views(draft, engine.policy)
        self.original, self.preview = self.views.original, self.views.preview
        self.values = ValueList(engine.policy)
        self.values.setAccessibleName(self.tr("Values found"))
        self.choices, self.warning = Choices(), LeftoverWarning(engine)
        self.note = label(muted=True)
        self.more_button = button(self.tr("&Mask selection"), self._mask_selection)
        self.allow_button = button(self.tr("&Always allow this value"), self._always_allow)
        self.send_button = button(self.tr("&Send masked"), self.accept)
        self.as_is_button = button(self.tr("Send as &it is"), self._send_as_it_is)
        self.cancel_button = button(self.tr("Cancel"), self.reject)

        layout = page(self)
        layout.addWidget(review_banner(FileReview.of(draft), destination, is_guess=bool(guess)))
        self.guess_row = guess and GuessRow(guess)
        if self.guess_row:
            layout.addWidget(self.guess_row)
        if self._file and self._file.left_out:
            layout.addWidget(left_out := StatusLine())
            lacks = self.tr("Some parts cannot be read, and are left out of the copy.")
            left_out.say("review", f"{lacks} {failure_text(self._file.left_out)}")
        pictures = self.views.pictures
        layout.addWidget(self.views, 8 if pictures else 3 if self.views.panes else 1)
        layout.addWidget(self.values, 1)
        layout.addWidget(self.choices)
        layout.addWidget(self.warning)
        layout.addWidget(self.note)
        endings = self.cancel_button, self.as_is_button, self.send_button
        layout.addLayout(row(self.more_button, self.allow_button, None, *endings))
        self.allow_button.setVisible(engine.settings.policy.allow_list)
        is_small = len(draft.original) < 400 and len(draft.items) < 6
        self.resize(880, 640 if is_small and not self.views.panes else 720)
        if pictures:
            self.resize(QSize(1240, 960).boundedTo(self.screen().availableSize() * 0.92))
            pictures.drew.connect(self._drew)
            pictures.canvas.toggled.connect(self._toggle)
            pictures.canvas.picked.connect(self.values.select)

        self.values.toggled.connect(self._toggle)
        self.values.stepped.connect(self._step)
        self.choices.chosen.connect(self._choose)
        self.choices.kind_toggled.connect(self._toggle_kind)
        self.views.currentChanged.connect(self._view_changed)
        for pane in self.views.panes:
            pane.mask_asked.connect(self._mask_cells)
            pane.keep_asked.connect(self._keep)
        self.values.picked.connect(self._point_at)
        self.original.selectionChanged.connect(self._enable_buttons)
        self.original.cursorPositionChanged.connect(self._follow_cursor)
        self._show(draft)
        self._view_changed()

    def _view_changed(self) -> None:
        shows_text = not (self.views.shows_table or self.views.shows_picture)
        self.more_button.setVisible(shows_text)
        beside_text = self.values if self.draft.items else self.original
        (beside_text if shows_text else self.views.currentWidget()).setFocus()
        self._show_hint()

    @property
    def _masks_something(self) -> bool:
        return bool(self.draft.edits) or any(FileReview.of(self.draft).drawn.values())

    @property
    def _may_leave_as_it_is(self) -> bool:
        policy = self._engine.policy
        blocks = any(policy.blocks(item.span.tier) for item in self.draft.items)
        return self.draft.route != "block" and not blocks

    def _show(self, draft: Draft) -> None:
        self.draft = draft = self._file.with_text_of(draft) if self._file else draft
        self.values.show_draft(draft)
        self.values.setVisible(bool(draft.items) or not self.views.pictures)
        self.choices.setVisible(bool(draft.items) or not self.views.pictures)
        self.views.show_draft(draft)
        self.warning.check(draft)
        self._show_endings()

    def _drew(self) -> None:
        if self._file and self.views.pictures:
            self._file = replace(self._file, drawn=dict(self.views.pictures.drawn))
            self.draft = self._file.with_text_of(self.draft)
            self._show_endings()

    def _show_endings(self) -> None:
        masks = self._masks_something
        self.send_button.setMinimumWidth(0)  # its text varies
        ending = self.tr("&Send masked") if masks else self.tr("&Send unmasked")
        if self._saves:
            ending = self.tr("&Save masked copy") if masks else self.tr("&Save unmasked copy")
        self.send_button.setText(ending)
        set_primary(self.send_button, masks)
        self.as_is_button.setVisible(masks and self._may_leave_as_it_is and not self._saves)
        self._show_hint()
        self._enable_buttons()

    def _show_hint(self) -> None:
        view = "picture" if self.views.shows_picture else "table" if self.views.shows_table else ""
        self.note.setText(key_hint(self.draft, view, self._masks_something, self._saves))

    def _enable_buttons(self) -> None:
        is_idle, index = self._worker.is_idle, self.values.selected_index()
        start, end = self.original.selection()
        item = None if index is None else self.draft.items[index]
        is_found = item is not None and item.span.source != "user"
        self.choices.show_item(item, all(each.action == "mask" for each in self._chosen_kind()))
        self.more_button.setEnabled(is_idle and start < end)
        self.allow_button.setEnabled(is_idle and is_found)
        self.as_is_button.setEnabled(is_idle)
        self.send_button.setEnabled(is_idle)

    def _chosen_kind(self) -> list[DraftSpan]:
        """Every item with the chosen value's label."""
        index, items = self.values.selected_index(), self.draft.items
        kind = None if index is None else items[index].span.label
        return [item for item in items if item.span.label == kind]

    def _point_at(self, index: int) -> None:
        self.views.point_at(index)
        self._enable_buttons()

    def _follow_cursor(self) -> None:
        index = self.original.index_at(self.original.textCursor().position())
        if index is not None and self.original.hasFocus():
            self.values.select(index)

    def _toggle(self, index: int) -> None:
        if not self._worker.is_idle:
            self.values.show_draft(self.draft)
        elif self.draft.items[index].action == "mask":
            self._keep([self.draft.items[index]])
        else:
            self._show(self.draft.with_action(index, "mask"))

    def _toggle_kind(self) -> None:
        items = self._chosen_kind()
        if all(item.action == "mask" for item in items):
            self._keep(items)
        elif self._worker.is_idle:
            self._show(masking(self.draft, items))

    def _send_as_it_is(self) -> None:
        self._file = self._file and replace(self._file, drawn={})
        self._keep(list(self.draft.items), self.accept)

    def _step(self, by: int) -> None:
        """The arrows never unmask."""
        if (index := self.values.selected_index()) is not None:
            item = self.draft.items[index]
            forms = item.forms
            now = next((n for n, form in enumerate(forms) if form == item.choice), len(forms))
            self._choose(forms[max(0, min(now + by, len(forms) - 1))])

    def _choose(self, choice: Form | Literal["keep"]) -> None:
        index = self.values.selected_index()
        if index is None or not self._worker.is_idle:
            self._enable_buttons()
        elif choice != "keep":
            self._show(self.draft.with_form(index, choice))
        elif self.draft.items[index].action == "mask":
            self._keep([self.draft.items[index]])

    def _keep(self, items: list[DraftSpan], then: Callable[[], object] = lambda: None) -> None:
        def keep() -> None:
            self._show(keeping(self.draft, items, policy))
            then()

        policy = self._engine.policy
        if not self._worker.is_idle:
            return None
        if not (blocked := blocking(self.draft, items, policy)):
            return keep()
        self._show(self.draft)  # they stay ticked until the person confirms
        if not policy.allow_override:
            return self.note.setText(self.tr("The policy does not let this value leave unmasked."))
        return self._confirm_override(blocked, keep)

    def _confirm_override(self, items: list[DraftSpan], confirmed: Callable[[], object]) -> None:
        box = QMessageBox(self, textFormat=Qt.TextFormat.PlainText, icon=QMessageBox.Icon.Warning)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setWindowTitle(self.tr("False alarm?"))
        count, kinds = len(set(map(self.draft.value_of, items))), dict.fromkeys(map(kind_of, items))
        found = self.tr("This value was found as: {kind}.")
        if count > 1:
            found = self.tr("These {count} values were found as: {kind}.")
        box.setText(found.format(count=count, kind=", ".join(kinds)))
        box.setInformativeText(
            self.tr("If you call it a false alarm, it leaves unmasked and the log records that.")
        )
        override = box.addButton(self.tr("It is a &false alarm"), box.ButtonRole.DestructiveRole)
        stay = box.addButton(self.tr("&Keep it masked"), box.ButtonRole.RejectRole)
        box.setDefaultButton(stay)
        override.clicked.connect(lambda: confirmed())
        box.open()

    def _mask_selection(self) -> None:
        draft, (start, end) = self.draft, self.original.selection()

        def masked(more: Draft) -> None:
            self._show(more)
            self.values.setFocus()
            self.values.select(next(n for n, i in enumerate(more.items) if i.span.end > start))

        self._in_background(lambda: self._engine.drafter.mask_more(draft, start, end), masked)

    def _mask_cells(self, cells: list[Cell]) -> None:
        """Whole cells are masked, also those in which nothing was found."""
        draft, drafter = self.draft, self._engine.drafter
        if self._worker.is_idle:
            self._in_background(lambda: drafter.mask_ranges(draft, list(cells)), self._show)

    def _always_allow(self) -> None:
        if (index := self.values.selected_index()) is None:
            return
        item = self.draft.items[index]
        value = self.draft.value_of(item)

        def allowed(_: None) -> None:
            self._enable_buttons()
            self.values.setFocus()
            self.note.setText(
                self.tr("It will not be flagged again. You can undo that in Settings.")
            )

        allow_list = self._engine.allow_list
        self._keep([item], lambda: self._in_background(lambda: allow_list.add(value), allowed))

    def _in_background(self, job: Callable[[], Result], done: Callable[[Result], object]) -> None:
        def failed(reason: str) -> None:
            self._enable_buttons()
            self.note.setText(reason)

        self._worker.run(job, done, failed)
        self._enable_buttons()

    def keyPressEvent(self, event: QKeyEvent) -> None:  # noqa: N802
        """Enter never releases the original, not even on a button that would."""
        focused = self.focusWidget()
        releasing = self.as_is_button, self.guess_row and self.guess_row.button
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(focused, QPushButton) and focused is not self.send_button:
            if focused not in releasing:
                focused.click()
        elif self._masks_something and not event.isAutoRepeat():
            self.send_button.click()
