"""The proxy's OpenAI routes, as OpenAI's own client meets them."""

import asyncio

import aiohttp
import numpy as np
import openai
import pytest
from pydantic import BaseModel

from benchmark.models.interface import StopRunError
from tests.endpoint import completion, failure

CALL = {"id": "call_1", "type": "function", "function": {"name": "find", "arguments": '{"crate": 7}'}}
TOOL = {"type": "function", "name": "find", "parameters": {"type": "object"}}


def chat(served, text="Where?", **more):
    return served.client.chat.completions.create(model="theirs", messages=[{"role": "user", "content": text}], **more)


def tokens(served):
    return served.usage.calls, served.usage.input_tokens, served.usage.output_tokens


async def test_chat_goes_to_the_runs_model_with_the_real_key_and_is_counted(serve, endpoint):
    served = await serve()
    endpoint.script(completion("Tartu", usage=(31, 7)))
    reply = await chat(served, max_completion_tokens=50, seed=3)
    assert (reply.choices[0].message.content, reply.usage.total_tokens) == ("Tartu", 38)
    (sent,) = endpoint.requests
    assert (sent["model"], sent["max_tokens"], sent["seed"], sent["temperature"]) == ("house", 50, 3, 0)
    assert tokens(served) == (1, 31, 7)
    assert endpoint.key not in str(served.env)


async def test_a_repeated_request_is_paid_once_and_counted_each_time(serve, endpoint):
    endpoint.script(completion("Tartu", usage=(31, 7)))
    first, second = await serve(), await serve()
    await chat(first)
    await chat(second)
    assert len(endpoint.requests) == 1
    assert tokens(first) == tokens(second) == (1, 31, 7)


@pytest.mark.parametrize("include_usage", [False, True])
async def test_a_stream_is_counted_whether_or_not_the_program_asks_for_usage(serve, endpoint, include_usage):
    served = await serve()
    endpoint.script(completion("Tartu", usage=(31, 7)))
    stream = await chat(served, stream=True, stream_options={"include_usage": include_usage})
    chunks = [chunk async for chunk in stream]
    assert "".join(choice.delta.content or "" for chunk in chunks for choice in chunk.choices) == "Tartu"
    assert [chunk.usage.total_tokens for chunk in chunks if chunk.usage] == [38] * include_usage
    assert tokens(served) == (1, 31, 7)


async def test_a_streamed_tool_call_is_put_together_by_the_client(serve, endpoint):
    served = await serve()
    endpoint.script(completion(None, tool_calls=[CALL], finish_reason="tool_calls"))
    async with served.client.chat.completions.stream(model="x", messages=[{"role": "user", "content": "?"}]) as stream:
        (call,) = (await stream.get_final_completion()).choices[0].message.tool_calls
    assert (call.id, call.function.name, call.function.arguments) == ("call_1", "find", '{"crate": 7}')


async def test_a_reply_without_usage_is_unknown_and_not_zero(serve, endpoint):
    served = await serve()
    endpoint.script(completion("Tartu", usage=None))
    await chat(served)
    assert served.usage.uncounted_calls == 1


async def test_responses_are_served_by_a_chat_model_and_carry_on_a_conversation(serve, endpoint):
    served = await serve()
    endpoint.script(completion(None, tool_calls=[CALL], usage=(10, 2)), completion("Tartu", usage=(30, 1)))
    first = await served.client.responses.create(model="x", input="Where?", tools=[TOOL])
    result = {"type": "function_call_output", "call_id": first.output[0].call_id, "output": "In Tartu"}
    second = await served.client.responses.create(
        model="x", instructions="Be brief.", input=[result], previous_response_id=first.id
    )
    assert (second.output_text, second.usage.input_tokens) == ("Tartu", 30)
    assert endpoint.requests[0]["tools"][0]["function"]["name"] == "find"
    assert [message["role"] for message in endpoint.requests[1]["messages"]] == ["system", "user", "assistant", "tool"]
    assert tokens(served) == (2, 40, 3)


async def test_a_streamed_response_is_parsed_into_the_shape_asked_for(serve, endpoint):
    class Place(BaseModel):
        town: str

    served = await serve()
    endpoint.script(completion('{"town": "Tartu"}', usage=(31, 7)))
    async with served.client.responses.stream(model="x", input="Where?", text_format=Place) as stream:
        assert (await stream.get_final_response()).output_parsed == Place(town="Tartu")
    assert endpoint.requests[0]["response_format"]["json_schema"]["name"] == "Place"
    assert tokens(served) == (1, 31, 7)


@pytest.mark.parametrize(
    ("asked", "width"),
    [({}, 384), ({"encoding_format": "float", "dimensions": 512}, 512), ({"model": "text-embedding-3-small"}, 1536)],
)
async def test_embeddings_are_the_runs_own_at_the_width_that_the_store_expects(serve, asked, width):
    served = await serve()
    reply = await served.client.embeddings.create(input=["a dog", "a puppy", "tax law"], **{"model": "x", **asked})
    dog, puppy, law = vectors = np.array([row.embedding for row in reply.data])
    assert vectors.shape == (3, width)
    assert dog @ dog == pytest.approx(1, abs=1e-4)
    assert dog @ puppy > 0.6 > dog @ law
    assert served.usage.embedding_tokens == reply.usage.total_tokens > 0


async def test_the_cap_holds_against_requests_in_parallel(serve, endpoint):
    served = await serve({"input_price": 1000, "output_price": 1000}, max_spend=0.1)
    endpoint.respond = lambda body: completion("Tartu", usage=(20, 5))
    asked = (chat(served, f"Where is crate {n}?", max_tokens=30) for n in range(30))
    refused = [reply for reply in await asyncio.gather(*asked, return_exceptions=True) if isinstance(reply, Exception)]
    assert 4 <= len(endpoint.requests) == 30 - len(refused) <= 5
    assert all("spending cap" in str(error) for error in refused)
    assert isinstance(served.proxy.failures[0], StopRunError)


async def test_an_outage_is_recorded_and_shows_no_key(serve, endpoint):
    served = await serve()
    endpoint.script(failure(400, f"Bad request with {endpoint.key}"))
    with pytest.raises(openai.APIStatusError) as raised:
        await chat(served)
    assert (raised.value.status_code, len(served.proxy.failures), len(endpoint.requests)) == (424, 1, 1)
    assert endpoint.key not in str(raised.value)


async def test_it_serves_only_its_own_run(serve, endpoint):
    ours, theirs = await serve(), await serve()
    root = ours.env["ANTHROPIC_BASE_URL"].rpartition("/")[0]
    for key in (theirs.env["OPENAI_API_KEY"], endpoint.key):
        with pytest.raises(openai.AuthenticationError, match="only the run that started it"):
            await ours.client.with_options(base_url=f"{root}/v1", api_key=key).responses.create(model="x", input="?")
    assert not endpoint.requests
    assert await ours.client.with_options(api_key="built-in").responses.create(model="x", input="?")


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("chat/completions", "{", 400, "JSON object"),
        ("chat/completions", '{"messages": []}', 400, "list of messages"),
        ("chat/completions", '{"messages": [{}], "max_tokens": "ten"}', 400, "whole number"),
        ("chat/completions", '{"messages": [{}], "web_search_options": {}}', 400, "out of the sandbox"),
        ("responses", '{"input": "?", "tools": [{"type": "web_search"}]}', 400, "outside the sandbox"),
        ("responses", '{"input": "?", "previous_response_id": "resp_0"}', 400, "whole conversation"),
        ("responses", "{}", 400, "field missing"),
        ("embeddings", '{"input": [[1, 2]]}', 400, "Token ids"),
        ("files", "{}", 404, "serves only"),
    ],
)
async def test_a_programs_own_mistake_is_named_and_is_no_outage(serve, endpoint, path, body, status, message):
    served = await serve()
    async with aiohttp.request("POST", f"{served.env['OPENAI_BASE_URL']}/{path}", data=body) as reply:
        assert reply.status == status
        assert message in (await reply.json())["error"]["message"]
    assert not served.proxy.failures
    assert not endpoint.requests
