"""The models of one run, which share a cache, a spending cap and a reason to stop."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from benchmark.api import InputError
from benchmark.models.allowance import Allowance
from benchmark.models.batch import Batch, BatchFolder
from benchmark.models.cache import Cache, cache_folder
from benchmark.models.completion import Backend
from benchmark.models.config import ModelConfig, read_config, resolve
from benchmark.models.embedded import Embedded
from benchmark.models.endpoint import Endpoint
from benchmark.models.model import Model, Shared
from benchmark.models.usage import Usage

if TYPE_CHECKING:
    from benchmark.models.interface import Embedder

DEFAULT_MODEL = "local/HuggingFaceTB/SmolLM2-360M-Instruct"
DEFAULT_CONCURRENCY = 16


class Models:
    """Use it as `async with Models() as models`. Nothing is loaded or contacted until a call misses the cache.

    `cache_dir` holds replies and vectors; model weights always stay in the shared cache.
    `config` is the content of a `memgauge.toml`, or its path. By default it is the one in the working folder.
    """

    def __init__(
        self,
        *,
        concurrency: int | None = None,
        batch_dir: Path | None = None,
        cache_dir: Path | None = None,
        max_spend: float | None = None,
        dry_run: bool = False,
        config: Mapping[str, Any] | Path | None = None,
    ) -> None:
        if concurrency is not None and concurrency < 1:
            raise InputError("The concurrency must be at least 1.")
        if max_spend is not None and not max_spend >= 0:
            raise InputError("The spending cap must be zero or more dollars.")
        folder = Path(cache_dir or cache_folder())
        self._concurrency = concurrency
        self._config = config if isinstance(config, Mapping) else read_config(config)
        self._batches = BatchFolder(Path(batch_dir)) if batch_dir else None
        self._shared = Shared(Cache(folder / "replies.sqlite"), Allowance(max_spend), dry_run, self._config)
        self._vectors = Cache(folder / "vectors.sqlite")
        self._backends: dict[str, tuple[ModelConfig, Backend]] = {}
        self._embedder: Embedder | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for _config, backend in self._backends.values():
            await backend.close()
        self._shared.replies.close()
        self._vectors.close()

    def chat(self, spec: str, *, trial: int = 0) -> Model:
        """The model that a spec or a configuration's name stands for. Each trial has replies of its own."""
        if spec not in self._backends:
            config = resolve(spec, self._config)
            self._backends[spec] = config, self._backend(spec, config)
        config, backend = self._backends[spec]
        return Model(spec, config, trial, backend, self._shared)

    def embedder(self) -> Embedder:
        from benchmark.models.embedder import MiniLM

        self._embedder = self._embedder or MiniLM(self._vectors)
        return self._embedder

    def waiting(self) -> list[Path]:
        """Write the batch requests that have no result yet, and name the files."""
        used = any(config.kind == "batch" for config, _ in self._backends.values())
        if not (self._batches and used) or self._shared.dry_run:
            return []
        try:
            return self._batches.write_requests()
        except OSError as error:
            raise InputError(f"Cannot write the batch requests to {self._batches.path}: {error.strerror}.") from error

    def instructions(self) -> str:
        """What to tell the user about the files that `waiting` wrote."""
        return self._batches.instructions() if self._batches else ""

    def estimate(self) -> Usage:
        """What the calls that a dry run held back would cost, if each reply used all its visible room."""
        return sum(self._shared.estimates.values(), Usage())

    @property
    def spent(self) -> float:
        """The dollars paid to endpoints through this pool, unusable replies included."""
        return self._shared.allowance.spent

    def purge(self) -> None:
        """Erase every reply and vector in this pool's cache."""
        self._shared.replies.purge()
        self._vectors.purge()

    def _backend(self, name: str, config: ModelConfig) -> Backend:
        allowance = self._shared.allowance
        if config.kind == "local":
            return Embedded(config, allowance)
        if config.kind == "batch":
            if not self._batches:
                raise InputError(f"{name} needs a folder for its batch files, and this command has none.")
            return Batch(config, self._batches, allowance)
        if allowance.max_spend is not None and not config.priced:
            allowance.stop(
                f"A spending cap needs the prices of {name}. Give input_price and output_price, "
                "in dollars per million tokens, under [models.NAME] in memgauge.toml."
            )
        limits = [limit for limit in (self._concurrency, config.concurrency) if limit]
        return Endpoint(name, config, min(limits, default=DEFAULT_CONCURRENCY), allowance)
