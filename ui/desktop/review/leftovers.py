"""Say what the egress guard would stop while the person can still mend it."""

from guard.engine import Engine
from guard.mask.draft import Draft

from ..background import Worker
from ..widgets.status_line import StatusLine
from ..wording.failures import failure_text


class LeftoverWarning(StatusLine):
    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self._engine, self._worker = engine, Worker(self)
        self._latest: Draft | None = None
        self.hide()

    def check(self, draft: Draft) -> None:
        self._latest = draft
        self._worker.run(
            lambda: self._engine.gate.leftover_values(draft) if draft is self._latest else [],
            lambda leftover_values: self._show(leftover_values) if draft is self._latest else None,
            lambda cause: self.say("block", cause),
        )

    def _show(self, leftover_values: list[str]) -> None:
        if leftover_values:
            found = self.tr("A stored or masked value is still in the text: {found}.")
            advice = self.tr("The egress guard will stop it. Select it and mask it, or cancel.")
            self.say("block", found.format(found=failure_text("; ".join(leftover_values))), advice)
        else:
            self.hide()
