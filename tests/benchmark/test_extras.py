import importlib
import shlex
import sys
import tomllib
from pathlib import Path

import pytest

from benchmark.api import InputError
from benchmark.extras import needs_extra

EXTRAS = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]["optional-dependencies"]


def advice(extra):
    with pytest.raises(InputError, match=f"needs the {extra} extra") as caught, needs_extra(extra, "This"):
        importlib.import_module("a_module_that_is_not_installed")
    return shlex.split(str(caught.value).partition("Run: ")[2])


@pytest.mark.parametrize("extra", sorted(EXTRAS.keys() - {"dev"}))
def test_a_missing_extra_names_its_own_libraries_and_this_interpreter(extra, monkeypatch):
    monkeypatch.setattr("benchmark.extras.find_spec", lambda name: True)
    assert advice(extra) == [sys.executable, "-m", "pip", "install", *sorted(EXTRAS[extra])]


def test_an_environment_without_pip_gets_a_command_for_uv(monkeypatch):
    monkeypatch.setitem(sys.modules, "pip", None)
    assert advice("mem0") == ["uv", "pip", "install", "--python", sys.executable, "mem0ai"]
