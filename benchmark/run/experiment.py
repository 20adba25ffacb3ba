"""What to run: the command's options, over the `[run]` table of `memgauge.toml`, over the defaults."""

from collections.abc import Mapping
from importlib.metadata import entry_points
from os.path import expanduser
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from benchmark.api import InputError
from benchmark.models.config import CONFIG_FILE, read_config
from benchmark.models.pool import DEFAULT_CONCURRENCY, Models

NO_MODEL = "none"
SYSTEM_ENTRY_POINTS = "memgauge.systems"
_TABLES = ("run", "models", "systems")


def _distinct(names: Any) -> Any:
    """One name may stand for a list of one, and a name given twice runs once."""
    if isinstance(names, str):
        return (names,)
    return tuple(dict.fromkeys(map(str, names))) if isinstance(names, list | tuple) else names


def _none_in_any_case(spec: str) -> str:
    return NO_MODEL if spec.casefold() == NO_MODEL else spec


Names = Annotated[tuple[str, ...], BeforeValidator(_distinct)]
Spec = Annotated[str, AfterValidator(_none_in_any_case)]


class Experiment(BaseModel):
    """Every system runs with every model. docs/running.md describes each setting."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    suite: Annotated[str, BeforeValidator(str), AfterValidator(expanduser)] = "starter"
    systems: Names = Field(("agentic-rag", "self-model"), min_length=1)
    models: Annotated[tuple[Spec, ...], BeforeValidator(_distinct)] = ()
    ingest_model: Spec | None = None
    judge: Spec | None = None
    trials: int = Field(1, ge=1, le=1000)
    limit: int | None = Field(None, ge=1)
    budget: int | None = Field(None, ge=1)
    concurrency: int | None = Field(None, ge=1, le=4096)
    max_spend: float | None = Field(None, ge=0)
    processes: int | None = Field(None, ge=1, le=1024)
    cluster: str | None = None
    unconfined: bool = False
    allow: Names = ()
    timeout: float | None = Field(None, gt=0)
    config: Mapping[str, Any] = Field({}, repr=False)
    """The whole of `memgauge.toml`, for the models and variants that it names."""

    @classmethod
    def configured(cls, path: Path | None = None, **options: object) -> Self:
        """Read the configuration file. Options that are not None take the place of its `[run]` settings."""
        config, source = read_config(path), path or CONFIG_FILE
        if unknown := [table for table in config if table not in _TABLES]:
            raise InputError(f"{source}: {unknown[0]!r} is not one of its tables, [run], [models] and [systems].")
        filed = validated(cls, config.get("run", {}), f"{source}, [run]").model_dump(exclude_unset=True)
        if "config" in filed:
            raise InputError(f"{source}, [run]: unknown setting 'config'. One file cannot name another.")
        _check_variants(config.get("systems"), source)
        given = {name: value for name, value in options.items() if value is not None}
        return validated(cls, {**filed, **given, "config": config}, "Bad option")

    @property
    def at_once(self) -> int:
        """How many questions are in flight. A model's own configuration may ask for more than the default."""
        named = self.config.get("models", {})
        wanted = (named.get(spec, {}).get("concurrency", 0) for spec in (*self.models, self.judge))
        return self.concurrency or max(DEFAULT_CONCURRENCY, *map(int, wanted))

    def open_models(self, out: Path) -> Models:
        return Models(
            concurrency=self.concurrency, batch_dir=out / "batch", max_spend=self.max_spend, config=self.config
        )


def _check_variants(variants: object, source: Path) -> None:
    """Options under a misspelt name would be passed over, and the system would run without them."""
    for name, table in variants.items() if isinstance(variants, Mapping) else ():
        stands_alone = isinstance(table, Mapping) and "system" not in table
        if stands_alone and not (
            ":" in name or Path(name).exists() or entry_points(group=SYSTEM_ENTRY_POINTS, name=name)
        ):
            raise InputError(
                f'{source}, [systems.{name}]: no system has this name. Correct it, or add system = "NAME".'
            )


def validated[Settings: BaseModel](shape: type[Settings], table: object, where: str) -> Settings:
    try:
        return shape.model_validate(table)
    except ValidationError as error:
        problem = error.errors()[0]
        setting = problem["loc"][0] if problem["loc"] else "the table"
        if problem["type"] == "extra_forbidden":
            known = ", ".join(name for name in shape.model_fields if name != "config")
            raise InputError(f"{where}: unknown setting {setting!r}. The settings are {known}.") from None
        raise InputError(f"{where}: {setting}: {problem['msg']}.") from None
