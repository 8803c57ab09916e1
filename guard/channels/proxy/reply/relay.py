"""Pass an upstream's answer to the client, restored."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

import aiohttp
from aiohttp import web

from ..call_review import CallApprover
from ..request.endpoints import Endpoint
from ..request.json_body import dump, encode, load
from ..upstream import passed_on
from .dialects import dialect_of
from .restore import Reply
from .stream import Stream


class Relay:
    def __init__(self, request: web.BaseRequest, endpoint: Endpoint, calls: CallApprover) -> None:
        self._request, self._endpoint, self._calls = request, endpoint, calls

    async def pass_on(
        self, answer: aiohttp.ClientResponse, reply: Reply | None, added_headers: dict[str, str]
    ) -> web.StreamResponse:
        """With no `reply`, as for every error, the body passes as it is."""
        headers = [*passed_on(answer), *added_headers.items()]
        if answer.status >= 300 or not self._endpoint.answers_in_text:
            reply = None
        is_whole = answer.content_type == "application/json"
        if reply and is_whole and self._endpoint.name != "stream_generate":
            content = await answer.read()
            body = await asyncio.to_thread(self._restored, content, reply)
            if reply.undecided or reply.unquoted:
                await self._calls.decide(reply, answer.url.authority)
                body = await asyncio.to_thread(self._restored, content, reply)
            return web.Response(status=answer.status, headers=headers, body=body)
        response = web.StreamResponse(status=answer.status, headers=headers)
        try:
            await response.prepare(self._request)
            async for part in self._parts(answer, reply) if reply else answer.content.iter_any():
                await response.write(part)
        except Exception:  # too late for an error reply; a proper end would pass this off as whole
            if self._request.transport:
                self._request.transport.close()
        return response

    def _restored(self, content: bytes, reply: Reply) -> bytes:
        body = None
        with suppress(ValueError, RecursionError):
            body = load(content.decode("utf-8-sig"))
        if not isinstance(body, dict):  # a stream under the wrong content type
            content = b"".join(Stream(dialect_of(self._endpoint), reply).feed(content, last=True))
        elif (restored := reply.restore(body)) != body:
            content = encode(dump(restored))
        reply.save()
        return content

    async def _parts(self, answer: aiohttp.ClientResponse, reply: Reply) -> AsyncIterator[bytes]:
        stream, is_last = Stream(dialect_of(self._endpoint), reply), False
        while not is_last:
            is_last = not (chunk := await answer.content.readany())
            for part in stream.feed(chunk, is_last):
                if reply.undecided or reply.unquoted:
                    await self._calls.decide(reply, answer.url.authority)
                if reply.unsaved:  # before the client sees a text's end, and sends its next turn
                    await asyncio.to_thread(reply.save)
                if part:
                    yield part
