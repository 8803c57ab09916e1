"""One request, masked: its history as it left before, and what is new through the engine."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ....core.errors import RefusedError
from ....core.labels import TIERS, Tier
from ....core.progress import Progress
from ....core.spans import Scan, Span
from ....engine import Engine
from ....mask.copies import Copies
from ....mask.draft import Action, Draft, DraftSpan, Form
from ....mask.history import MaskedValue, MaskRecord
from ....mask.leaks import leaks
from ....release.gate import Delivery, Envelope
from ....text.placeholders import placeholders_in
from ....text.reading import Reading
from ...approval import Approval
from ..errors import ProxyError
from ..reply.restore import Reply, Sent
from ..request.attachments import File
from ..request.endpoints import Endpoint
from ..request.fields import TOKEN_IDS, fold
from ..request.json_body import Json, dump, encode
from ..request.newest import first_typed, newest_in
from ..request.walk import Text, Walk, texts_in
from .files import NewFiles, leaving
from .fragments import Fragments
from .headers import Headers, masked_headers
from .history import ConversationHistory, Key
from .joined_texts import JoinedTexts, Position
from .own_message import OwnMessage
from .parts import in_parts
from .stored_ids import stored_ids_of

Answers = dict[tuple[str, Tier], tuple[Action, Form]]  # what a person chose, by value and tier

_WITHHELD_RESULT = "[Hushgate withheld this result, as it could not be masked. Ask for less.]"


class Released(NamedTuple):
    payload: str
    headers: Headers
    reply: Reply  # restores the answer

    def __repr__(self) -> str:
        return f"Released({len(self.payload)} characters)"


def _refuse_token_ids(body: Json) -> None:
    for key, value in body.items():
        members = value if fold(key) in TOKEN_IDS and isinstance(value, list) else []
        if not all(isinstance(each, (str, dict)) for each in members):
            raise ProxyError("token_ids", "Token ids cannot be inspected. Send the text instead.")


class Turn:
    """It leaves `body` as it came. Its methods block on the model and the disk."""

    def __init__(
        self,
        engine: Engine,
        endpoint: Endpoint,
        body: Json,
        headers: Mapping[str, str],
        service: str,
    ) -> None:
        _refuse_token_ids(body)
        self._engine, self.body = engine, body
        self._stored_ids = stored_ids_of(endpoint, body, headers)
        scope = dump([service, self._stored_ids.growing, first_typed(body)])
        self._history = ConversationHistory(engine.table.history, endpoint.api, scope)
        texts, self.walk = texts_in(body)
        self._counts = Counter(texts)
        self.newest, typed = newest_in(body, self.walk.has_tools)
        self._results = [text for text in self.newest if text not in typed]
        self._known = self._history.recall(
            [*self._counts, *self._stored_ids.named, *self.walk.compactions]
        )
        self.own_message = OwnMessage(typed, self._history)
        self._store_digest = engine.store.digest()
        self._updated: dict[Key, MaskRecord] = {}
        # The last message is judged by today's policy, even if the same words left before.
        again = {*self.newest, *self._labels_with_masked_values()}
        self._begin([text for text in self._counts if text in again or not self._may_resend(text)])

    def _begin(self, new: list[Text]) -> None:
        self._new = dict.fromkeys(new)
        self._joined = JoinedTexts(new)
        self._files = NewFiles(self.walk.files, self._joined.starts)
        self._earlier: Counter[MaskedValue] = Counter()
        for key, record in self._known.items():
            # A new conversation that opens with the same words does not inherit an override.
            if not (key in self._new and record.has_override):
                count = 0 if isinstance(key, str) or key in self._new else self._counts[key]
                for mark in record.marks:
                    self._earlier[mark] += count

    def _labels_with_masked_values(self) -> Iterator[Text]:
        """Metadata is no part of a prompt's cache, so it can be masked anew on any turn."""
        if labels := [text for text in self.walk.labels if text in self._known]:
            marks = (m for each in self._known.values() for m in each.marks if m.action == "mask")
            masked = Fragments({(m.label, m.tier, m.value) for m in marks}, with_whole=True)
            yield from (t for t in labels if any(masked.find(self._known[t].applied_to(t.value))))

    def _may_resend(self, text: Text) -> bool:
        """Not if it shows a value stored since it left: the egress guard would stop every turn."""
        if (record := self._known.get(text)) is None:
            return False
        if not text.by_model and record.store != self._store_digest:
            if any(self._engine.store.find(Reading(record.applied_to(text.value)).text)):
                return False
            self._updated[text] = record._replace(store=self._store_digest)
        return True

    @property
    def size(self) -> int:
        """Characters of new text."""
        return len(self._joined.text)

    @property
    def answers(self) -> Answers:
        """What a person chose earlier in this conversation."""
        marks = (mark for each in self._known.values() if each.reviewed for mark in each.marks)
        return {
            (mark.value, tier): (mark.action, mark.form)
            for mark in marks
            if mark in self._earlier
            # With fewer cues around it, an overridden value may be found under a lower tier.
            for tier in (TIERS if mark.action == "override" else [mark.tier])
        }

    @property
    def has_unseen_pictures(self) -> bool:
        """Whether a picture needs a person's eye. With an agent, only one that the person sent."""
        own = self.newest.keys() - self._results if self.walk.has_tools else self._new.keys()
        sent = (text for text in own & self._files.pictures.keys() if not text.by_model)
        return any(not self._known.get(text, MaskRecord()).reviewed for text in sent)

    def typed_items(self, draft: Draft) -> Iterator[tuple[DraftSpan, Position]]:
        """The values in the person's own new message, each with its place there."""
        for item in draft.items:
            if (position := self._joined.position_of(item.span)).text in self.own_message.texts:
                yield item, position

    def withhold_results(self) -> int:
        """Put a notice in place of each new tool result, and return how many there are."""
        record = MaskRecord(whole=_WITHHELD_RESULT, store=self._store_digest)
        withheld = dict.fromkeys(self._results if self.walk.has_tools else (), record)
        self._known |= withheld.items()
        self._updated |= withheld.items()
        self._begin([text for text in self._new if text not in withheld])
        return len(withheld)

    def draft(self, progress: Progress) -> Draft:
        """Of the new texts alone. A value masked earlier in the conversation is masked here too."""
        engine, text = self._engine, self._joined.text
        if not text:
            return self._files.shown_with(Draft("", "send", ()), self._known)
        if typed := set(placeholders_in(text)):
            engine.table.assign((), typed)  # so that no later value is given one of them
        scan = self._joined.scan(engine.detector, progress)
        scan = replace(scan, spans=(*scan.spans, *self._files.named_spans(engine)))
        scan = replace(scan, spans=(*scan.spans, *self._fragments(scan)))
        draft = engine.drafter.from_scan(text, scan)
        if more := leaks(draft, engine.detector, self._earlier):
            draft = engine.drafter.from_scan(text, replace(scan, spans=(*scan.spans, *more)))
        return self._files.shown_with(self._in_step_with_history(draft), self._known)

    def _fragments(self, scan: Scan) -> Iterator[Span]:
        """Pieces of this conversation's values, where the scan has not already found them."""
        text, guards = self._joined.text, self._engine.policy.guards
        found = [span for span in scan.spans if guards(span.tier)]
        values = {(m.label, m.tier, m.value) for m in self._earlier if m.action == "mask"}
        values |= {(span.label, span.tier, text[span.start : span.end]) for span in found}
        is_found = bytearray(len(text))
        for span in found:
            is_found[span.start : span.end] = b"\1" * (span.end - span.start)
        for span in Fragments(sorted(values)).find(text):
            is_allowed = self._engine.allow_list.allows(text[span.start : span.end])
            if 0 in is_found[span.start : span.end] and not is_allowed:
                yield from self._joined.within_texts(span)

    def _in_step_with_history(self, draft: Draft) -> Draft:
        """A value keeps its stand-in, and takes no look-alike that an earlier turn typed."""
        stand_ins = {mark.value: mark.stand_in for mark in self._earlier}
        typed = {each for record in self._known.values() for each in record.typed}
        if clashes := [
            (placeholder.label, draft.value_of(item))
            for item in draft.items
            if item.stand_in in typed and draft.value_of(item) not in stand_ins
            for placeholder in placeholders_in(item.stand_in)
        ]:
            avoided = set(placeholders_in(" ".join([*typed, draft.original])))
            stand_ins |= {v: str(p) for v, p in self._engine.table.assign(clashes, avoided).items()}
        items = tuple(
            replace(item, stand_in=stand_ins.get(draft.value_of(item), item.stand_in))
            for item in draft.items
        )
        # The same draft keeps the result of its re-check.
        return draft if items == draft.items else replace(draft, items=items)

    def _records(self, draft: Draft, reviewed: bool) -> dict[Key, MaskRecord]:
        """How each text of the request leaves, and the records of the handles that it names."""

        def marks(items: list[DraftSpan]) -> Iterator[MaskedValue]:
            for item in items:
                span = item.span
                if item.action == "mask" or self._engine.policy.guards(span.tier):
                    form = item.form if item.form in item.forms else "withhold"
                    mark = span.label, span.tier, item.action, item.stand_in, draft.value_of(item)
                    yield MaskedValue(*mark, form, draft.outcome_of(item) == "withhold")

        records = self._known | self._updated
        for text, items, edits in self._joined.shared_out(draft):
            typed = tuple(sorted(set(map(str, placeholders_in(text.value)))))
            was_seen = bool(text.file) and records.get(text, MaskRecord()).reviewed
            records[text] = MaskRecord(
                tuple(marks(items)),
                tuple(edits),
                None,
                typed,
                reviewed or was_seen,
                self._store_digest,
                boxes=self._files.boxes(text, draft),
            )
        if self.walk.has_tools:
            texts = {text: records[text] for text in self._counts}
            records |= in_parts(texts, self._engine.table).items()
        return records

    def _is_high_risk(self, mark: MaskedValue) -> bool:
        """A doubted value counts by its label's tier."""
        policy = self._engine.policy
        tiers = mark.tier, policy.tier_of(mark.label)
        return any(tier == "tier1" or policy.blocks(tier) for tier in tiers)

    def most_bytes(self, draft: Draft) -> int:
        """The body's size, masked or not."""
        added = sum(len(item.stand_in.encode()) for item in draft.items)
        added += sum(len(mark.stand_in.encode()) * count for mark, count in self._earlier.items())
        return len(encode(dump(self.body))) + added

    def release_on_device(
        self, draft: Draft, delivery: Delivery, adapt: Callable[[Json], Json]
    ) -> str:
        """The certified body, unmasked. Nothing is remembered: it stays new to other backends."""
        listed: list[DraftSpan] = []
        earlier: Counter[MaskedValue] = Counter()
        for text, items, _ in self._joined.shared_out(draft):
            if text in self.newest:
                listed += items
            else:
                earlier.update(
                    MaskedValue(i.span.label, i.span.tier, "keep", "", "") for i in items
                )
        for mark, count in self._earlier.items():
            earlier[mark._replace(action="keep")] += count
        envelope = Envelope(lambda _: dump(adapt(self.body)), earlier)
        draft = replace(draft, items=tuple(listed))
        return self._engine.gate.release_on_device(draft, delivery, envelope)

    def release(
        self,
        approval: Approval,
        delivery: Delivery,
        headers: Headers,
        adapt: Callable[[Json], Json],
    ) -> Released:
        """Certify the masked body and headers. `adapt` must add no user text."""
        engine, records = self._engine, self._records(approval.draft, approval.is_reviewed)
        marks = tuple({mark: None for each in records.values() for mark in each.marks})
        masked, header_texts = masked_headers(headers, marks, engine.detector)
        if count := sum(before != after for before, after in zip(headers, masked, strict=True)):
            delivery = delivery.noting(masked_headers=count)

        def content_of(text: Text, file: File) -> bytes | None:
            return left.content if (left := leaving(file, records[text])) else None

        walk = Walk(lambda text: records[text].applied_to(text.value), change_file=content_of)
        try:
            body, files = walk.block(self.body), self._files.certified(engine, records)
        except RefusedError:  # no masked copy could be made
            engine.gate.refuse(approval.draft, delivery, "stopped")
            raise
        if files.records:
            delivery = delivery.noting(files=files.records)
        if walk.unread_attachments != self.walk.unread_attachments:  # a copy lacks unread parts
            delivery = delivery.noting(unread_attachments=walk.unread_attachments)

        texts = [records[text].applied_to(text.value) for text in self._new]
        envelope = Envelope(
            lambda _: dump(adapt(body)), self._earlier, [*texts, *header_texts, *files.texts]
        )
        payload = approval.release(engine.gate, delivery, envelope)
        changed = ((key, each) for key, each in records.items() if each != self._known.get(key))
        self._history.replace(self._updated | dict(changed))
        hidden = tuple(mark for mark in marks if mark.action == "mask")
        if hidden and self._stored_ids.growing:
            self._history.add(dict.fromkeys(self._stored_ids.growing, MaskRecord(hidden)))
        sent = Sent(
            marks,
            Copies([(text.value, records[text].edits) for text in self._counts]),
            frozenset(self.walk.string_arguments),
            self._is_high_risk,
            self._stored_ids,
        )
        reply = Reply(sent, self._history)
        reply.follow_files(body, [*self._stored_ids.named, *self.walk.compactions])
        return Released(payload, masked, reply)
