"""From what the user typed after `--suite` to a suite. The loaders are plug-ins, so the harness imports none."""

from importlib.metadata import entry_points
from pathlib import Path

from benchmark.api import InputError
from benchmark.suite.suite import Suite


def load_suite(name_or_path: str | Path) -> Suite:
    """Ask each `memgauge.suites` entry point, which returns None for what it does not know.

    The built-in one goes last, because it ends with a message that says what is wrong with the name or path.
    """
    for finder in sorted(
        entry_points(group="memgauge.suites"), key=lambda entry: (entry.name == "builtin", entry.name)
    ):
        suite: Suite | None = finder.load()(name_or_path)
        if suite is not None:
            return suite
    raise InputError(f"No installed loader knows the suite {str(name_or_path)!r}. Install memgauge again.")
