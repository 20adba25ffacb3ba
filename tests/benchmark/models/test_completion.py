import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmark.models.completion import Completion
from benchmark.models.interface import MalformedReplyError, ModelError, TooLongError
from benchmark.models.usage import metering
from tests.benchmark.models.asking import PRICES, Trip, ask
from tests.endpoint import Response, completion, failure


@pytest.mark.parametrize(
    "reply",
    [
        completion("Porto", reasoning="Maybe Oslo"),
        completion("Porto", reasoning_content="Maybe Oslo"),
        completion("Porto", reasoning_details=[{"type": "reasoning.text", "text": "Maybe Oslo"}]),
        completion("<think>Maybe Oslo</think>\n\nPorto"),
        completion("Maybe Oslo</think>Porto"),
        completion([{"type": "thinking", "text": "Maybe Oslo"}, {"type": "text", "text": "Porto"}]),
    ],
)
async def test_reasoning_is_never_the_answer(server, pool, reply):
    server.script(reply)
    assert (await pool().chat("m").chat(ask())).text == "Porto"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (completion(None, refusal="I cannot help."), "refused"),
        (completion(None, finish_reason="content_filter"), "filter"),
        (completion(None, finish_reason="length", reasoning="Hmm"), "reasoning_tokens"),
        (completion("<think>Maybe Oslo, or", finish_reason="length"), "reasoning_tokens"),
        (completion("  "), "empty"),
        (completion("Por", finish_reason="error"), "broke off"),
        (failure(200, "Upstream hiccup"), "Upstream hiccup"),
        (Response("<html>Sign in</html>"), "web page"),
        (Response({"choices": []}), "no choices"),
        (Response([1, 2]), "kept failing"),
    ],
)
async def test_a_reply_without_an_answer_is_neither_returned_nor_cached(server, pool, reply, cause):
    server.respond = lambda body: reply
    with pytest.raises(ModelError, match=cause):
        await pool().chat("m").chat(ask())
    server.respond = lambda body: "Porto"
    assert (await pool().chat("m").chat(ask())).text == "Porto"


async def test_reasoning_that_uses_up_the_limit_is_paid_for_only_twice(server, pool):
    server.respond = lambda body: completion(None, finish_reason="length", usage=(20, body["max_tokens"]))
    with pytest.raises(ModelError):
        await pool().chat("m").chat(ask())
    assert len(server.requests) == 2


async def test_a_cut_off_reply_with_content_is_a_reply(server, pool):
    server.script(completion("Porto, and then", finish_reason="length"))
    assert (await pool().chat("m").chat(ask())).text == "Porto, and then"


async def test_missing_usage_is_unknown_not_zero(server, pool):
    server.script(completion("Porto", usage=None))
    usage = (await pool(PRICES).chat("m").chat(ask())).usage
    assert (usage.calls, usage.uncounted_calls, usage.unpriced_calls) == (1, 1, 1)


async def test_cached_and_reasoning_tokens_are_parts_of_the_totals(server, pool):
    details = {"prompt_tokens_details": {"cached_tokens": 60}, "completion_tokens_details": {"reasoning_tokens": 30}}
    server.script(completion("Porto", usage={"prompt_tokens": 100, "completion_tokens": 40, **details}))
    usage = (await pool(PRICES | {"cached_input_price": 1}).chat("m").chat(ask())).usage
    assert (usage.input_tokens, usage.output_tokens) == (100, 40)
    assert usage.dollars == pytest.approx((40 * 2 + 60 * 1 + 40 * 10) / 1e6)


async def test_a_relayed_stream_is_sent_whole_so_that_its_usage_is_known(server, pool):
    body = {"model": "theirs", "messages": [{"role": "user", "content": "Hi"}], "stream": True, "seed": 3}
    model = pool().chat("m")
    with metering() as meter:
        first, again = await model.relay(body), await model.relay(body)
    assert server.requests == [{"model": "small", "messages": body["messages"], "seed": 3}]
    assert first.body == again.body
    assert (meter.usage.calls, meter.usage.uncounted_calls) == (2, 0)


async def test_a_relayed_tool_call_is_an_answer(server, pool):
    server.script(completion(None, tool_calls=[{"id": "1"}]))
    reply = await pool().chat("m").relay({"messages": [{"role": "user", "content": "Hi"}]})
    assert reply.choice["message"]["tool_calls"] == [{"id": "1"}]


async def test_a_silently_cut_prompt_is_not_an_answer(server, pool):
    server.script(completion("Porto", usage=(2048, 5)))
    with pytest.raises(TooLongError, match=r"cut the prompt.*context length, or lower --budget"):
        await pool().chat("m").chat(ask("word " * 9000))
    assert (await pool().chat("m").chat(ask("word " * 9000))).text == "OK"


async def test_logprobs_are_those_of_the_answer_not_the_reasoning(server, pool):
    server.script(
        completion("Yes", logprobs={"Yes": -0.1, "No": -2.5}),
        completion("<think>a</think>No", logprobs={"<think>": -1}),
    )
    model = pool().chat("m")
    assert (await model.chat(ask("One?", logprobs=True))).logprobs == {"Yes": -0.1, "No": -2.5}
    assert (await model.chat(ask("Two?", logprobs=True))).logprobs == {}


@given(
    city=st.text(st.characters(codec="utf-8")),
    wrapping=st.sampled_from(["%s", "```json\n%s\n```", "See [1] and {this}:\n%s\nDone.", "<think>{}</think>%s"]),
)
def test_json_is_found_in_fences_and_prose(city, wrapping):
    assert Completion(completion(wrapping % json.dumps({"city": city})).body).parse(Trip).city == city


@pytest.mark.parametrize(
    "text", ["Porto", '{"town": "Porto"}', '{"stops": [{"city": "Oslo"}, {"ci', "[" * 5000], ids=range(4)
)
def test_other_text_is_malformed(text):
    with pytest.raises(MalformedReplyError):
        Completion(completion(text).body).parse(Trip)
