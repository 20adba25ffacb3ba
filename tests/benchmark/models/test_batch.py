import json
import shutil

import pytest

from benchmark.models import batch
from benchmark.models.interface import MalformedReplyError, PendingError, StopRunError, TooLongError
from tests.benchmark.models.asking import Trip, ask, ask_many
from tests.endpoint import answer_batch, completion, failure, prompt_of


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "batch"


@pytest.fixture
def play(pool, folder):
    """Run the job as the same command would, answer its requests, and so on. Gives its result and the rounds."""

    async def rounds(job, *responders):
        for number in range(len(responders) + 1):
            models = pool(batch_dir=folder)
            try:
                result = await job(models.chat("batch/big"))
            except PendingError:
                (requests,) = models.waiting()
                assert str(requests) in models.instructions()
                answer_batch(requests, folder / f"output-{number}.jsonl", responders[number])
            else:
                assert models.waiting() == [] == list(folder.glob("requests-*"))
                return result, number
        raise AssertionError("The job is still waiting.")

    return rounds


async def test_a_chain_of_calls_goes_round_by_round_and_survives_a_cleared_cache(play, tmp_path):
    async def job(model):
        return await model.chat(ask((await model.chat(ask("one"))).text + " two"))

    reply, rounds = await play(job, prompt_of, prompt_of)
    assert (reply.text, reply.usage.input_tokens, rounds) == ("one two", 2, 2)
    shutil.rmtree(tmp_path / "cache")
    assert await play(job) == (reply, 0)


async def test_results_come_in_any_order_and_failures_in_their_own_file(pool, folder):
    models = pool(batch_dir=folder)
    await ask_many(models.chat("batch/big"), 4)
    (requests,) = models.waiting()
    assert json.loads(requests.read_text().splitlines()[0]).keys() == {"custom_id", "method", "url", "body"}
    answer_batch(requests, folder / "output.jsonl", prompt_of)
    lost, *kept = (folder / "output.jsonl").read_text().splitlines()
    (folder / "output.jsonl").write_text("\n\n".join(kept), encoding="utf-8-sig", newline="\r\n")
    expired = json.loads(lost) | {"response": None, "error": {"code": "batch_expired", "message": "Out of time."}}
    (folder / "errors.jsonl").write_text(json.dumps(expired))
    replies = await ask_many(models.chat("batch/big"), 4)
    assert sum(getattr(reply, "text", None) == f"Question {n}" for n, reply in enumerate(replies)) == 3
    (again,) = models.waiting()
    assert json.loads(again.read_text())["custom_id"] == expired["custom_id"]


@pytest.mark.parametrize("bad", ["Porto", completion(None, refusal="No."), failure(500), failure(200)])
async def test_an_unusable_result_is_asked_again(play, bad):
    result = await play(lambda model: model.structured(ask(), Trip), lambda body: bad, lambda body: {"city": "Porto"})
    assert result == (Trip(city="Porto"), 2)


async def test_rounds_for_one_request_are_bounded(play):
    with pytest.raises(MalformedReplyError):
        await play(lambda model: model.structured(ask(), Trip), prompt_of, prompt_of)


async def test_an_overflow_is_not_asked_again(play):
    with pytest.raises(TooLongError):
        await play(lambda model: model.chat(ask()), lambda body: failure(400, code="context_length_exceeded"))


async def test_a_refused_parameter_is_left_out_of_the_next_round(play):
    def respond(body):
        return failure(400, "Unsupported parameter: 'logprobs'.") if "logprobs" in body else "Yes"

    reply, _ = await play(lambda model: model.chat(ask(logprobs=True)), respond, respond)
    assert reply.text == "Yes"


@pytest.mark.parametrize(("limit", "value"), [("MOST_REQUESTS", 3), ("MOST_BYTES", 750)])
async def test_a_file_keeps_to_the_limits_and_to_one_model(pool, folder, monkeypatch, limit, value):
    monkeypatch.setattr(batch, limit, value)
    models = pool(batch_dir=folder)
    await ask_many(models.chat("batch/acme/big"), 7)
    await ask_many(models.chat("batch/other"), 1)
    files = [[json.loads(line)["body"]["model"] for line in file.read_text().splitlines()] for file in models.waiting()]
    assert files == [["acme/big"] * 3, ["acme/big"] * 3, ["acme/big"], ["other"]]


@pytest.mark.parametrize("line", ['{"custom_id": "a", "resp', '{"answer": "Porto"}'])
async def test_a_bad_result_line_is_named(pool, folder, line):
    folder.mkdir()
    (folder / "output.jsonl").write_text(f"\n{line}\n")
    with pytest.raises(StopRunError, match=r"output\.jsonl, line 2"):
        await pool(batch_dir=folder).chat("batch/big").chat(ask())
