"""Decide whether a tool call to another host gets its blocking values, and certify the outcome."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from ...certificate.notes import record_tool_call
from ...core.errors import HushgateError
from ...engine import Engine
from .reply.restore import OutboundCall, Reply
from .review import Question


class CallReview(Question[bool]):
    """The answer is True to give the call its values."""

    def __init__(self, call: OutboundCall, upstream: str) -> None:
        super().__init__()
        self.call, self.upstream = call, upstream


# Called on the proxy's thread, for one call at a time. It must return at once.
CallReviewer = Callable[[CallReview], object]


class CallApprover:
    def __init__(self, engine: Engine, seconds: int, reviewer: CallReviewer | None) -> None:
        self._engine, self._seconds = engine, seconds
        self._reviewer = reviewer if engine.policy.allow_override else None
        self._one_at_a_time = asyncio.Lock()

    async def decide(self, reply: Reply, upstream: str) -> None:
        """A call keeps its placeholders unless a person approves it and the log records that."""
        log = self._engine.log
        while reply.unquoted:
            tier = self._engine.policy.tier_of(label := reply.unquoted.pop())
            with suppress(HushgateError):
                await asyncio.to_thread(record_tool_call, log, upstream, [label], False, tier)
        while reply.undecided:
            call, is_approved = reply.undecided.pop(0), False
            if self._reviewer:
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._seconds), self._one_at_a_time:
                        is_approved = await CallReview(call, upstream).ask(self._reviewer)
            with suppress(HushgateError):
                await asyncio.to_thread(record_tool_call, log, upstream, call.labels, is_approved)
                call.is_approved = is_approved
