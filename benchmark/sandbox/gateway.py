"""The way from a sandbox to one service that the policy allows. The far end is fixed, whatever the program sends."""

import asyncio
import re
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from fnmatch import fnmatchcase
from os.path import realpath

import aiohttp
from aiohttp import web

from benchmark.sandbox.callers import program_behind
from benchmark.sandbox.policy import Service
from benchmark.sandbox.serving import MAX_REQUEST, serving

_READS = ("GET", "HEAD", "OPTIONS")
_METHODS = {"read-only": _READS, "read-write": (*_READS, "POST", "PUT", "PATCH")}
_OF_ONE_HOP = ("connection", "content-length", "transfer-encoding", "upgrade", "host", "x-http-method-override")
_TLS_OR_MODEL_CALL = re.compile(rb"\x16\x03|POST \S*/(completions|responses|messages|embeddings|api/(chat|generate))\b")


class Gateway:
    """`rules` are the policy's entries for one host and port, and `sandbox` is the process that holds the callers."""

    def __init__(self, rules: Sequence[Service], sandbox: int) -> None:
        self._rules = rules
        self._sandbox = sandbox
        self._relays: set[asyncio.Task[None]] = set()
        self.may_have_called_a_model = False

    @asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        if any(rule.access != "full" for rule in self._rules):
            async with serving(self._forward, listener, auto_decompress=False):
                yield
            return
        server = await asyncio.start_server(self._accept, sock=listener)
        try:
            yield
        finally:
            server.close()
            for relay in self._relays:
                relay.cancel()
            await asyncio.gather(*self._relays, return_exceptions=True)

    def _granted(self, peer: tuple[str, int]) -> list[Service]:
        program = program_behind(peer[1], self._sandbox) if any(rule.binaries for rule in self._rules) else ""
        return [
            rule
            for rule in self._rules
            if not rule.binaries or any(fnmatchcase(program, realpath(pattern)) for pattern in rule.binaries)
        ]

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        relay = asyncio.create_task(self._relay(reader, writer))
        self._relays.add(relay)
        relay.add_done_callback(self._relays.discard)

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            with suppress(OSError):
                if rules := self._granted(writer.get_extra_info("peername")):
                    far_reader, far_writer = await asyncio.open_connection(rules[0].host, rules[0].port)
                    try:
                        await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer))
                    finally:
                        far_writer.close()
        finally:
            writer.close()

    async def _copy(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while chunk := await reader.read(1 << 16):
            self.may_have_called_a_model |= bool(_TLS_OR_MODEL_CALL.match(chunk))
            writer.write(chunk)
            await writer.drain()
        writer.write_eof()

    async def _forward(self, request: web.BaseRequest) -> web.Response:
        service = self._rules[0]
        rules = self._granted(request.get_extra_info("peername"))
        if not any(rule.access == "full" or request.method in _METHODS[rule.access] for rule in rules):
            return web.Response(status=403, text=f"The policy does not allow this {request.method} to {service}.")
        headers = [(name, value) for name, value in request.headers.items() if name.lower() not in _OF_ONE_HOP]
        url = request.rel_url.build(scheme="http", host=service.host, port=service.port).with_path(
            request.rel_url.raw_path, encoded=True
        )
        try:
            async with (
                aiohttp.ClientSession(auto_decompress=False, skip_auto_headers=["Accept-Encoding"]) as session,
                session.request(
                    request.method,
                    url.with_query(request.query),
                    headers=headers,
                    data=await request.clone(client_max_size=MAX_REQUEST).read() or None,
                    allow_redirects=False,
                ) as reply,
            ):
                headers = [(name, value) for name, value in reply.headers.items() if name.lower() not in _OF_ONE_HOP]
                return web.Response(status=reply.status, headers=headers, body=await reply.read())
        except aiohttp.ClientError, TimeoutError:
            return web.Response(status=502, text=f"{service} is not answering.")
