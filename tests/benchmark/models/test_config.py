import pytest

from benchmark.api import InputError
from benchmark.models.config import read_config, resolve
from benchmark.models.connection import Connection

MODEL = '[models.fast]\nspec = "openai/small"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MODEL + "temprature = 0", "Did you mean 'temperature'"),
        (MODEL + "budget = -1", r"\[models.fast\]: budget"),
        (MODEL + "input_price = 1", "both"),
        (MODEL + 'base_url = "localhost:8000"', "must look like"),
        (MODEL + 'base_url = "http://localhost:port"', "must look like"),
        (MODEL + "extra_body = { stream = true }", "cannot set stream"),
        (MODEL + "extra_body = { when = 2026-01-01 }", "extra_body"),
        (MODEL + 'base_url = "http://ann:pw@localhost/v1"', "cannot hold a user"),
        (MODEL + "budget = ", "not valid TOML"),
        ('[models.fast]\nspec = "small"', "spec must be"),
        ('[models.fast-1.5]\nspec = "openai/small"', "needs quotes"),
        ('[model.fast]\nspec = "openai/small"', r"Did you mean \[models\]"),
        ('[models]\nspec = "openai/small"', "table of its own"),
    ],
)
def test_a_slip_gets_a_message_that_names_it(tmp_path, text, message):
    (tmp_path / "memgauge.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_config(tmp_path / "memgauge.toml")


@pytest.mark.parametrize("setting", ["api_key", "api_key_env"])
def test_a_key_pasted_into_the_file_is_not_repeated(setting):
    with pytest.raises(InputError, match="api_key_env") as error:
        resolve("m", {"models": {"m": {"spec": "openai/small", setting: "sk-secret"}}})
    assert "sk-secret" not in str(error.value)


def test_the_working_folders_file_is_read_whole_as_windows_saves_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert read_config() == {}
    (tmp_path / "memgauge.toml").write_text(MODEL + "[systems.a]\n", encoding="utf-8-sig", newline="\r\n")
    assert read_config() == {"models": {"fast": {"spec": "openai/small"}}, "systems": {"a": {}}}


def test_an_unknown_name_suggests_a_known_one():
    with pytest.raises(InputError, match="Did you mean 'nemotron'"):
        resolve("nemotorn", {})


def test_a_shipped_configuration_is_overridden_setting_by_setting():
    config = resolve("nemotron", {"models": {"nemotron": {"concurrency": 2}}})
    assert (config.url, config.concurrency, config.budget) == ("https://integrate.api.nvidia.com/v1", 2, 8000)


@pytest.mark.parametrize(("spec", "variable"), [("nemotron", "NVIDIA_API_KEY"), ("openai/small", "OPENAI_API_KEY")])
def test_hosted_endpoints_name_their_missing_key(spec, variable):
    assert f"Set {variable}" in Connection(resolve(spec, {})).obstacle()
