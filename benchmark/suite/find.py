"""From what the user typed after `--suite` to a suite. The loaders are plug-ins, so the harness imports none."""

from collections.abc import Sequence
from importlib.metadata import entry_points
from pathlib import Path

from benchmark.api import InputError
from benchmark.suite.suite import Suite


class FlawedSuiteError(InputError):
    """A suite that could be read, but must not be run. It carries the suite, so that `lint` can report the rest."""

    def __init__(self, suite: Suite, flaws: Sequence[str]) -> None:
        more = f" `memgauge lint` lists {len(flaws) - 1} more." if len(flaws) > 1 else ""
        super().__init__(f"{flaws[0]}.{more}")
        self.suite = suite
        self.flaws = flaws


def checked(suite: Suite, flaws: Sequence[str]) -> Suite:
    """A loader's last step: refuse the suite if it met duplicate ids, or a question's checkpoint is not a part."""
    flaws = list(flaws)
    for corpus in suite.corpora:
        parts = [part.name for part in corpus.parts]
        flaws += [
            f"{case.id}: the checkpoint {case.checkpoint!r} is not one of the parts ({', '.join(parts)})"
            for case in corpus.cases
            if corpus.checkpoint(case) not in parts
        ]
    if flaws:
        raise FlawedSuiteError(suite, flaws)
    return suite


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
