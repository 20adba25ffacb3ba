"""`memgauge.toml`, and what a model's spec or name stands for."""

import difflib
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError, field_validator

from benchmark.api import InputError
from benchmark.inputs import read_text
from benchmark.models import environment

CONFIG_FILE = Path("memgauge.toml")
OPENAI_URL = "https://api.openai.com/v1"
_SPECS = "openai/NAME, local/HF_REPO, local/FILE.gguf or batch/NAME"
_DEFAULTS: Mapping[str, Mapping[str, Any]] = {
    "openai": {},
    # A refused parameter would cost a whole round, so these are the ones that every OpenAI model takes.
    "batch": {"max_tokens_field": "max_completion_tokens", "temperature": "none"},
    "local": {"reasoning_tokens": 0, "window": 8192, "budget": 1600, "input_price": 0, "output_price": 0},
}


class ModelConfig(BaseModel):
    """A `[models.NAME]` table. docs/models.md describes each setting."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    spec: str
    base_url: str | None = None
    api_key_env: str | None = Field(None, pattern=r"^[A-Z_][A-Za-z0-9_]*$")
    max_tokens_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    temperature: float | None = Field(0, ge=0)
    extra_body: dict[str, JsonValue] = {}
    reasoning_tokens: int = Field(8000, ge=0)
    window: int = Field(128_000, gt=0)
    budget: int = Field(8000, gt=0)
    input_price: float | None = Field(None, ge=0)
    output_price: float | None = Field(None, ge=0)
    cached_input_price: float | None = Field(None, ge=0)
    requests_per_minute: float | None = Field(None, gt=0)
    concurrency: int | None = Field(None, gt=0)
    timeout: float = Field(300, gt=0)

    @field_validator("temperature", mode="before")
    @classmethod
    def _none_in_words(cls, value: object) -> object:
        """TOML has no null."""
        return None if value is False or str(value).lower() == "none" else value

    @property
    def kind(self) -> str:
        return self.spec.partition("/")[0]

    @property
    def model(self) -> str:
        return self.spec.partition("/")[2]

    @property
    def priced(self) -> bool:
        return self.input_price is not None and self.output_price is not None

    @property
    def url(self) -> str:
        return _tidy_url(self.base_url or environment.setting("OPENAI_BASE_URL"))

    @property
    def public_url(self) -> str:
        """The URL without its query, which can hold a key."""
        return self.url.partition("?")[0]

    @property
    def usual_server(self) -> bool:
        """Whether this is the server that the OPENAI_ variables are meant for. No other is sent what they hold."""
        return (
            not self.base_url or self.url == _tidy_url(environment.setting("OPENAI_BASE_URL")) or self.url == OPENAI_URL
        )

    @property
    def key_variable(self) -> str | None:
        return self.api_key_env or ("OPENAI_API_KEY" if self.usual_server else None)


def read_config(path: Path | None = None) -> dict[str, Any]:
    """The whole of a configuration file. With no path, ./memgauge.toml if there is one."""
    if path is None and not CONFIG_FILE.exists():
        return {}
    path = path or CONFIG_FILE
    try:
        config = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from error
    for table in config:
        if table != "models" and difflib.get_close_matches(table.lower(), ["models"], cutoff=0.8):
            raise InputError(f"{path}: unknown table [{table}]. Did you mean [models]?")
    for name in _named_models(config, path):
        resolve(name, config, path)
    return config


def resolve(spec: str, config: Mapping[str, Any], source: Path = CONFIG_FILE) -> ModelConfig:
    """The settings of a spec or of a configuration's name."""
    shipped = tomllib.loads(Path(__file__).with_name("shipped.toml").read_text(encoding="utf-8"))["models"]
    named = _named_models(config, source)
    if spec in named or spec in shipped:
        return _validate({**shipped.get(spec, {}), **named.get(spec, {})}, f"{source}, [models.{spec}]")
    if not _is_spec(spec):
        names = [*named, *shipped]
        raise InputError(
            f"Unknown model {spec!r}.{_suggestion(spec, names)} "
            f"Give {_SPECS}, or a configuration's name: {', '.join(sorted(set(names)))}."
        )
    return _validate({"spec": spec}, spec)


def _named_models(config: Mapping[str, Any], source: Path) -> Mapping[str, Mapping[str, Any]]:
    named = config.get("models", {})
    if not isinstance(named, Mapping) or not all(isinstance(table, Mapping) for table in named.values()):
        raise InputError(f"{source}: each model needs a table of its own, as in [models.NAME].")
    return named


def _is_spec(spec: str) -> bool:
    kind, _, model = spec.partition("/")
    return kind in _DEFAULTS and bool(model.strip())


def _validate(table: Mapping[str, Any], where: str) -> ModelConfig:
    for setting, value in table.items():
        if setting == "api_key":
            raise InputError(f"{where}: keep the key in an environment variable, and name that in api_key_env.")
        if setting not in ModelConfig.model_fields:
            hint = _suggestion(setting, ModelConfig.model_fields)
            if not hint and isinstance(value, Mapping):
                hint = ' A name with a dot needs quotes, as in [models."name-1.5"].'
            raise InputError(f"{where}: unknown setting {setting!r}.{hint}")
    spec = str(table.get("spec", "")).strip()
    if not _is_spec(spec):
        raise InputError(f"{where}: spec must be {_SPECS}.")
    try:
        model = ModelConfig(**{**_DEFAULTS[spec.partition("/")[0]], **table})
    except ValidationError as error:
        # Pydantic's own text quotes the value, which may be a key pasted in the wrong place.
        problems = "; ".join(f"{problem['loc'][0]}: {problem['msg']}" for problem in error.errors())
        raise InputError(f"{where}: {problems}.") from None
    if (model.input_price is None) != (model.output_price is None):
        raise InputError(f"{where}: give both input_price and output_price, or neither.")
    if ours := {"messages", "model", "stream"} & model.extra_body.keys():
        raise InputError(f"{where}: extra_body cannot set {min(ours)}.")
    if model.kind == "openai" and not _is_url(model.url):
        setting = "base_url" if model.base_url else "OPENAI_BASE_URL"
        raise InputError(f"{where}: {setting} must look like http://localhost:8000/v1.")
    if model.kind == "openai" and "@" in urlsplit(model.url).netloc:
        raise InputError(f"{where}: the URL cannot hold a user or password. The key goes in an environment variable.")
    return model


def _tidy_url(url: str | None) -> str:
    return (url or OPENAI_URL).strip().rstrip("/").removesuffix("/chat/completions")


def _is_url(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _suggestion(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word.lower(), list(known), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""
