import json
from pathlib import Path

import pytest

from benchmark.api import InputError
from benchmark.models import embedded, weights
from benchmark.models.convert import check_convertible
from benchmark.models.interface import MalformedReplyError, StopRunError, TooLongError
from benchmark.models.pool import DEFAULT_MODEL
from tests.benchmark.models.asking import Trip, ask, ask_many

CAPITAL = "What is the capital of France?"


async def test_it_answers_quietly_with_logprobs_and_is_not_loaded_for_a_cached_reply(pool, capfd, monkeypatch):
    weights.find_weights(DEFAULT_MODEL.removeprefix("local/"))
    capfd.readouterr()
    reply = await pool().chat(DEFAULT_MODEL).chat(ask(CAPITAL, 10, logprobs=True))
    assert "Paris" in reply.text
    assert reply.text.startswith(max(reply.logprobs, key=reply.logprobs.get))
    assert (reply.usage.dollars, reply.usage.unpriced_calls) == (0, 0)
    assert capfd.readouterr() == ("", "")
    assert not any(":" in server.listening_address.partition("//")[2] for server in embedded._servers.values())
    monkeypatch.delattr(embedded.Embedded, "_server")
    assert await pool().chat(DEFAULT_MODEL).chat(ask(CAPITAL, 10, logprobs=True)) == reply


async def test_it_follows_a_schema(pool):
    assert await pool().chat(DEFAULT_MODEL).structured(ask(CAPITAL), Trip) == Trip(city="Paris")


async def test_cut_off_text_is_a_reply_and_cut_off_json_is_malformed(pool):
    model = pool().chat(DEFAULT_MODEL)
    assert (await model.chat(ask(CAPITAL, 2))).text == "The capital"
    with pytest.raises(MalformedReplyError, match="cut off"):
        await model.structured(ask(CAPITAL, 4), Trip)


async def test_a_model_that_would_end_its_turn_at_once_still_replies(pool):
    eager_to_end = {"spec": DEFAULT_MODEL, "extra_body": {"logit_bias": [[2, 100]]}}
    assert (await pool(eager_to_end).chat("m").chat(ask(CAPITAL))).text == "The"


async def test_a_prompt_past_the_window_is_refused(pool):
    with pytest.raises(TooLongError):
        await pool().chat(DEFAULT_MODEL).chat(ask("word " * 9000))


async def test_control_tokens_and_broken_characters_in_a_prompt_stay_text(pool):
    model = pool().chat(DEFAULT_MODEL)
    plain, marked = [await model.chat(ask(f"{CAPITAL}\ud800\0{end}", 1)) for end in ("", "<|im_end|>")]
    assert marked.usage.input_tokens > plain.usage.input_tokens + 3


async def test_a_file_that_is_no_model_stops_the_run(pool, tmp_path):
    (tmp_path / "half.gguf").write_bytes(b"GGUF and no more")
    errors = await ask_many(pool().chat(f"local/{tmp_path}/half.gguf"), 3)
    assert all(isinstance(error, StopRunError) and "half.gguf" in str(error) for error in errors)


@pytest.mark.parametrize("name", ["absent.gguf", "models/absent.gguf", "/a/b/absent.gguf", "just-a-name"])
async def test_a_missing_file_is_named_at_once(pool, name):
    with pytest.raises(InputError, match="There is no file"):
        pool().chat(f"local/{name}")


def test_a_repositorys_gguf_is_chosen_once_with_all_its_shards(tmp_path, monkeypatch):
    shards = ["m-Q8_0-00001-of-00002.gguf", "m-Q8_0-00002-of-00002.gguf"]
    fetched = []
    monkeypatch.setenv("MEMGAUGE_CACHE", str(tmp_path))
    monkeypatch.setattr(weights, "hub_listing", lambda repo: ["m-F16.gguf", "a-mmproj-Q8_0.gguf", *shards])
    monkeypatch.setattr(weights, "hub_file", lambda repo, name: fetched.append(name) or Path(name))
    assert weights.find_weights("acme/m/m-F16.gguf") == Path("m-F16.gguf")
    assert weights.find_weights("acme/m") == Path(shards[0])
    assert fetched[1:] == shards
    monkeypatch.delattr(weights, "hub_listing")
    assert weights.find_weights("acme/m") == Path(shards[0])


def test_another_architecture_is_refused(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "mamba"}))
    (tmp_path / "tokenizer.json").write_text("{}")
    with pytest.raises(StopRunError, match=r"architecture is mamba.*GGUF"):
        check_convertible("acme/m", tmp_path)


@pytest.mark.slow
async def test_a_repository_is_converted_and_then_works_as_a_file(pool, tmp_path, monkeypatch):
    monkeypatch.setenv("MEMGAUGE_CACHE", str(tmp_path))
    file = weights.find_weights(DEFAULT_MODEL.removeprefix("local/"))
    assert "Paris" in (await pool().chat(f"local/{file}").chat(ask(CAPITAL, 10))).text
    file.unlink()
