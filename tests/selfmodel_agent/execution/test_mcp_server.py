import asyncio
import os
import sys

from mcp import ClientSession, StdioServerParameters, stdio_client

from selfmodel_agent.cli.main import run
from tests.chiefs import write_mbox
from tests.endpoint import FakeEndpoint, prompt_of
from tests.memories import pages_of
from tests.office import IVO, mail

MAILS = [
    mail("ask@x", "Could you send me the glaze supplier list by Friday?"),
    mail("rent@x", "The rent is 400 euros."),
]


def test_a_client_gets_answers_over_stdio_and_changes_nothing(tmp_path):
    home = tmp_path / "home"
    inbox = write_mbox(tmp_path / "mail.mbox", MAILS)
    assert run(["ingest", str(inbox), "--me", IVO.address, "--model", "none", "--home", str(home)]) == 0
    before = pages_of(home), (home / "ledger.db").read_bytes(), (home / "evidence.db").read_bytes()

    async def converse():
        arguments = ["-c", "from selfmodel_agent.cli.main import main; main()", "mcp", "--model", "openai/fake"]
        environment = {**os.environ, **endpoint.env, "SELFMODEL_HOME": str(home)}
        server = StdioServerParameters(command=sys.executable, args=arguments, env=environment)
        async with stdio_client(server) as streams, ClientSession(*streams) as client:
            await client.initialize()
            tools = (await client.list_tools()).tools
            assert {t.name: t.annotations.read_only_hint for t in tools} == {"recall": True, "ask": True, "today": True}

            (listed,) = (await client.call_tool("today", {})).structured_content["obligations"]
            assert (listed["due"], listed["source_ids"]) == ("2031-03-07", ["ask@x"])
            found = await client.call_tool("recall", {"question": "What is the rent?", "budget": 500})
            assert "400 euros" in found.structured_content["text"]
            answer = await client.call_tool("ask", {"question": "What do I owe Noor?"})
            assert answer.structured_content == {"text": "The list.", "source_ids": ["ask@x"]}
            assert (await client.call_tool("ask", {"question": ""})).is_error

    with FakeEndpoint(lambda body: "The list [S1].") as endpoint:
        asyncio.run(converse())
    assert "Still open" in prompt_of(endpoint.requests[0])
    assert (pages_of(home), (home / "ledger.db").read_bytes(), (home / "evidence.db").read_bytes()) == before
