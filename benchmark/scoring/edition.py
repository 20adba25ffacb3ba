"""A hash of the code that decides verdicts, so that verdicts from different graders are never compared."""

from functools import cache
from importlib.resources import files

from benchmark.models.cache import digest

RULES = (
    *("rules", "values", "yes_no", "abstention", "ordering", "stance", "hedges", "history"),
    *("reading", "declines", "phrases", "tokens", "plain", "dates", "quantities"),
)


@cache
def edition(*modules: str) -> str:
    """Comments on lines of their own, blank lines and line endings make no difference."""
    sources = ((files("benchmark.scoring") / f"{module}.py").read_text(encoding="utf-8") for module in modules)
    lines = (line.strip() for source in sources for line in source.splitlines())
    return digest(*(line for line in lines if line and not line.startswith("#")))
