"""One request until it is released or refused, and what its certificates say."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

from aiohttp import web

from ...core.channel import Channel
from ...core.errors import CancelledError, HushgateError, RefusedError
from ...core.priority import urgent
from ...engine import Engine
from ...mask.draft import Draft
from ...release.gate import Delivery
from ..approval import Approval
from .admission import check_address
from .conversation.headers import Headers
from .conversation.turn import Released, Turn
from .errors import ProxyError
from .request.endpoints import Endpoint
from .request.json_body import Json, read_body
from .routed.rewrite import is_routed
from .workers import Workers

_CHOICES = {"declined": "cancelled", "hung_up": "cancelled"}
_QUICKLY_READ = 16_000  # bytes


class Exchange:
    def __init__(
        self,
        engine: Engine,
        workers: Workers,
        request: web.BaseRequest,
        endpoint: Endpoint,
        origin: str,
    ) -> None:
        self._workers = workers
        self._engine, self.request, self.endpoint, self._origin = engine, request, endpoint, origin
        self._details: dict[str, Any] = {"api": endpoint.api, "endpoint": endpoint.name}
        self._routing: dict[str, Any] = {}
        self.draft = Draft("", "block", ())  # until it is read, a request cannot leave
        self.abandoned = threading.Event()
        self.has_body = self._is_certified = False
        self._certifying = threading.Lock()

    def _delivery(self) -> Delivery:
        return Delivery(
            Channel.PROXY, self._origin.partition("://")[2], self._details | self._routing
        )

    def _stop_if_abandoned(self, _: float = 0) -> None:
        if self.abandoned.is_set():
            raise CancelledError("The client hung up.")

    async def read(self, content: bytes, sends_attachments: bool, backends: str | None) -> Turn:
        """`backends` names where a routed request may go."""
        self.has_body = bool(content)
        with urgent() if len(content) < _QUICKLY_READ else nullcontext():
            turn = await asyncio.to_thread(self._read, content, backends)
        for name in ("read_attachments", "unread_attachments", "removed_coordinates"):
            if count := getattr(turn.walk, name):
                self._details[name] = count
        if turn.walk.unread_attachments and not sends_attachments:
            message = "A picture, a sound or a file is unread, and proxy.attachments refuses that."
            raise ProxyError("attachment", message)
        return turn

    def _read(self, content: bytes, backends: str | None) -> Turn:
        request, endpoint = self.request, self.endpoint
        check_address(request, endpoint, self._engine.detector)
        encoding = ",".join(request.headers.getall("content-encoding", ()))
        body = read_body(content, encoding) if content else {}
        service = backends if backends and is_routed(request, endpoint, body) else self._origin
        return Turn(self._engine, endpoint, body, request.headers, service)

    async def scan(self, turn: Turn) -> None:
        self.draft = await self._workers.run(turn.size, turn.draft, self._stop_if_abandoned)

    def withhold_results(self, turn: Turn) -> bool:
        """Prepare a second try without the new tool results. False if there are none."""
        if count := turn.withhold_results():
            self._details["withheld_results"], self._is_certified = count, False
        return bool(count)

    def turn_to(self, origin: str, routing: dict[str, Any]) -> None:
        """Each step of the ladder gets a certificate of its own, with these details."""
        self._origin, self._routing, self._is_certified = origin, routing, False

    @contextmanager
    def _certified(self) -> Iterator[Delivery]:
        with self._certifying:
            self._stop_if_abandoned()
            try:
                yield self._delivery()
            except RefusedError:
                self._is_certified = True
                raise
            self._is_certified = True

    async def release(
        self, turn: Turn, approval: Approval, headers: Headers, adapt: Callable[[Json], Json] = dict
    ) -> Released:
        def release() -> Released:
            with self._certified() as delivery:
                return turn.release(approval, delivery, headers, adapt)

        return await self._workers.run(turn.size, release)

    def release_on_device(self, turn: Turn, adapt: Callable[[Json], Json]) -> str:
        with self._certified() as delivery:
            return turn.release_on_device(self.draft, delivery, adapt)

    def refuse(self, reason: str) -> None:
        """If the log itself has failed, the caller still learns why nothing was sent."""
        with self._certifying, suppress(HushgateError):
            if not self._is_certified:
                self._details["reason"] = reason
                choice = _CHOICES.get(reason, "stopped")
                self._engine.gate.refuse(self.draft, self._delivery(), choice)
