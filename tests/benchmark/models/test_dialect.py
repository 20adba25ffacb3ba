import pytest

from benchmark.models.interface import TooLongError
from tests.benchmark.models.asking import Trip, ask, ask_many
from tests.endpoint import Response, failure, prompt_of


def reasoning_model(body):
    if "max_tokens" in body:
        return failure(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    if "temperature" in body:
        return failure(400, "Unsupported value: 'temperature' does not support 0 with this model.")
    if "logprobs" in body or "top_logprobs" in body:
        return failure(400, "Unsupported parameter: 'logprobs'.")
    return "Porto"


async def test_a_reasoning_model_works_unconfigured_and_is_learnt_once(server, pool):
    server.respond = reasoning_model
    model = pool().chat("openai/thinker")
    assert (await model.chat(ask(logprobs=True))).logprobs == {}
    assert len(server.requests) == 4
    assert {reply.text for reply in await ask_many(model, 5)} == {"Porto"}
    assert len(server.requests) == 9
    await pool().chat("openai/thinker").chat(ask(logprobs=True))
    assert len(server.requests) == 9


async def test_calls_in_flight_all_adapt(server, pool):
    server.respond = reasoning_model
    assert {reply.text for reply in await ask_many(pool().chat("m"), 30)} == {"Porto"}


async def test_the_default_limit_is_max_tokens_with_room_to_think(server, pool):
    await pool().chat("m").chat(ask())
    assert server.requests[0].keys() == {"model", "messages", "max_tokens", "temperature"}
    assert server.requests[0]["max_tokens"] == 8050


async def test_a_configuration_sets_the_parameters(server, pool):
    settings = {"max_tokens_field": "max_completion_tokens", "temperature": "none", "reasoning_tokens": 100}
    await pool(settings | {"extra_body": {"reasoning_effort": "low"}}).chat("m").chat(ask())
    (sent,) = server.requests
    del sent["messages"]
    assert sent == {"model": "small", "max_completion_tokens": 150, "reasoning_effort": "low"}


@pytest.mark.parametrize(
    "message",
    [
        "max_tokens is too large. This model supports at most 2000.",
        "This model's maximum context length is 2048 tokens.",
    ],
)
async def test_the_room_to_think_shrinks_to_fit_a_small_model(server, pool, message):
    server.respond = lambda body: failure(400, message) if body["max_tokens"] > 2000 else "Porto"
    assert (await pool().chat("m").chat(ask())).text == "Porto"


@pytest.mark.parametrize(
    "reply",
    [
        failure(400, "Please reduce the length of the messages.", code="context_length_exceeded"),
        failure(400, "the request exceeds the available context size"),
        Response({"object": "error", "message": "The prompt (9000 tokens) is too long"}, 400),
        Response("<html>Request Entity Too Large</html>", 413),
    ],
)
async def test_an_overflow_fails_only_its_own_call(server, pool, reply):
    server.respond = lambda body: reply if "huge" in prompt_of(body) else "Porto"
    model = pool().chat("m")
    with pytest.raises(TooLongError):
        await model.chat(ask("huge"))
    assert (await model.chat(ask())).text == "Porto"
    assert server.requests[-1]["max_tokens"] == 8050


@pytest.mark.parametrize("unaided", [failure(400, "response_format is not supported"), "It is in Porto."])
async def test_a_server_that_refuses_or_ignores_schemas_gets_them_in_the_prompt(server, pool, unaided):
    server.respond = lambda body: '```json\n{"city": "Porto"}\n```' if '"city"' in prompt_of(body) else unaided
    model = pool().chat("m")
    assert await model.structured(ask("One?"), Trip) == await model.structured(ask("Two?"), Trip) == Trip(city="Porto")
    assert len(server.requests) == 3
