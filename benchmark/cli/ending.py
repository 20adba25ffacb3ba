"""Waiting for a run, and telling the user how it ended."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from pathlib import Path

from benchmark.report.terminal import show
from benchmark.run.experiment import Experiment
from benchmark.run.outcome import Outcome
from benchmark.run.rehearsal import rehearse


def finish(running: Coroutine[object, object, Outcome], out: Path) -> int:
    gc.freeze()  # The libraries are loaded by now, and collecting them at exit would take a quarter of a second.
    try:
        outcome = asyncio.run(running)
    except KeyboardInterrupt:
        print("memgauge: interrupted. Nothing is lost: the same command resumes.", file=sys.stderr)
        return 2
    if outcome.stopped:
        print(f"memgauge: {outcome.stopped}", file=sys.stderr)
        return outcome.status
    if any(row.correct is not None or row.recalled for row in outcome.run.rows):
        show(outcome.report)
        print(f"\nThe report is {out / 'report.html'}.", flush=True)
    for problem in outcome.problems:
        print(f"memgauge: {problem}", file=sys.stderr)
    return outcome.status


def estimate(experiment: Experiment) -> int:
    found = asyncio.run(rehearse(experiment))
    usage = found.usage
    print(f"Dry run of {found.questions:,} answers. Replies that are in the cache cost nothing.")
    print(f"Calls to make: about {usage.calls:,}")
    print(f"Tokens: about {usage.input_tokens:,} in, and up to {usage.output_tokens:,} out, besides any reasoning")
    if usage.unpriced_calls:
        print("Price: unknown. Give input_price and output_price under [models.NAME] in memgauge.toml.")
    else:
        print(f"Price: about ${usage.dollars:,.{2 if usage.dollars >= 1 else 4}f}")
    for reason, count in found.uncounted.items():
        print(f"Not counted in full: {count:,} answers ({reason})")
    return 0
