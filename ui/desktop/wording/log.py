"""What the log window calls things. It shares its words with the reports."""

from guard.certificate.entry_view import EntryView
from guard.certificate.phrases import Phrases, local_time

from .language import current_language


class Words(Phrases):
    def __init__(self) -> None:
        super().__init__(current_language())

    def row(self, view: EntryView | None) -> list[str]:
        if view is None:
            return ["?", "", self.result(view), "", ""]
        kinds = dict.fromkeys(self.name("labels", found.label) for found in view.found)
        found = ", ".join([*kinds, *self.extras(view)])
        return [str(view.seq), local_time(view.time), self.result(view), self.reach(view), found]

    def searchable(self, view: EntryView) -> str:
        labels = (found.label for found in view.found)
        return " ".join([*self.row(view), self.name("channels", view.channel), *labels])
