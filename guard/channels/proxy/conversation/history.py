"""The history of conversations with one API, by the texts and handles that a request shows."""

from collections.abc import Iterable, Mapping

from ....mask.history import History, MaskRecord
from ..request.endpoints import Api
from ..request.walk import Text

Key = Text | str  # a string is a handle


def written_by_model(text: str) -> str:
    """The handle of a restored text, which an agent may pass on as a user's message."""
    return f"written {text}"


def files_of(stored_id: str) -> str:
    """The handle of what is known about the files of a conversation that has this id."""
    return f"files of {stored_id}"


class ConversationHistory:
    def __init__(self, history: History, api: Api, scope: str) -> None:
        """`scope` names the conversation and the service, for which alone an override holds."""
        self._history, self._api, self.scope = history, api, history.digest("scope", scope)

    def _digest(self, key: Key) -> str:
        if isinstance(key, str):
            return self._history.digest("handle", key)
        # What a model wrote is spared a scan only in a model's turn, and on the same API.
        author = self._api if key.by_model else "user"
        return self._history.digest(author + key.kind + key.file, f"{key.cue!r} {key.value}")

    def recall(self, keys: Iterable[Key]) -> dict[Key, MaskRecord]:
        wanted = {self._digest(key): key for key in keys}
        return {
            wanted[digest]: record
            for digest, record in self._history.recall(wanted).items()
            if record.scope == self.scope or not record.has_override
        }

    def replace(self, records: Mapping[Key, MaskRecord]) -> None:
        self._history.keep(
            {
                self._digest(key): each._replace(scope=self.scope) if each.has_override else each
                for key, each in records.items()
            }
        )

    def add(self, records: Mapping[Key, MaskRecord]) -> None:
        """What is known stays, unless the new one hides more or is about files.

        A name that a model invented in one conversation may be a masked value in another.
        """
        known = self.recall(records)
        self.replace(
            {
                key: record
                for key, record in records.items()
                if key not in known
                or record.hidden - known[key].hidden
                or record.files != known[key].files
            }
        )
