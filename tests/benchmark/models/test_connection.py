"""What the environment says about reaching an endpoint: proxy, certificates and account headers."""

import asyncio
import json
import os
import ssl
import subprocess

import pytest
from aiohttp import web

from benchmark.models.completion import Completion
from benchmark.models.config import resolve
from benchmark.models.connection import UNTRUSTED, Connection
from tests.endpoint import FakeEndpoint, completion

BODY = {"model": "m", "messages": [{"role": "user", "content": "Größe?"}]}


@pytest.fixture(autouse=True)
def no_outer_settings(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith("OPENAI_"):
            monkeypatch.delenv(name)


async def post(monkeypatch, url):
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    connection = Connection(resolve("openai/m", {}))
    try:
        return await connection.post(BODY)
    finally:
        await connection.close()


async def test_the_usual_server_gets_the_account_and_custom_headers(monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "org-1")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "proj-2")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: a:b\r\n\nauthorization: Token t")
    with FakeEndpoint() as server:
        await post(monkeypatch, server.url)
    (headers,) = server.headers
    assert [headers[name] for name in ("OpenAI-Organization", "OpenAI-Project", "X-Team")] == ["org-1", "proj-2", "a:b"]
    assert headers.getall("Authorization") == ["Token t"]
    assert server.requests == [BODY]


@pytest.mark.parametrize("ending", ["?api-version=2", "/?api-version=2", "/chat/completions?api-version=2"])
async def test_a_query_in_the_url_stays_after_the_path(monkeypatch, ending):
    with FakeEndpoint() as server:
        assert isinstance(await post(monkeypatch, server.url + ending), Completion)


@pytest.mark.parametrize("exempt", [False, True])
async def test_a_proxy_is_used_unless_the_host_is_exempt(monkeypatch, exempt):
    with FakeEndpoint() as server, FakeEndpoint() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url.removesuffix("/v1"))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1" if exempt else "")
        await post(monkeypatch, server.url)
    assert (len(server.requests), len(proxy.requests)) == ((1, 0) if exempt else (0, 1))


async def test_a_certificate_is_checked_against_those_that_the_user_trusts(monkeypatch, tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*command.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)

    async def reply(request):
        return web.Response(text=json.dumps(completion("OK").body))

    async with await asyncio.get_running_loop().create_server(web.Server(reply), "127.0.0.1", 0, ssl=context) as server:
        url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"
        assert (await post(monkeypatch, url)).message == UNTRUSTED
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert (await post(monkeypatch, url)).text == "OK"
