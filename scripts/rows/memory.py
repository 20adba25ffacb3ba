"""The self model: ingest, recall and a cold question. One large memory serves `scale`, `recall` and `ask`."""

import json
import os
import pty
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import quantiles
from threading import Thread

from scripts.stopwatch import BenchError, Timing, median
from scripts.table import Figure, faster, peer
from scripts.workbench import MODEL, SELFMODEL, Workbench

LARGE = 100_000
_STOCK_SAMPLE = 10
"""Chroma's default pads every text to one length, so one message in ten shows its rate."""
_WORDS_READY = b"search by word"


def ingest(bench: Workbench) -> Iterator[Figure]:
    size = bench.sized(5000)
    given, sample = bench.input("mixed", size), bench.fresh() / "texts.json"
    sample.write_text(json.dumps(json.loads((given / "texts.json").read_text())[::_STOCK_SAMPLE]))
    (nothing := sample.with_name("one.json")).write_text('["Hello."]')

    def chroma(texts: Path, style: str) -> Timing:
        return bench.script("peers.chroma", "ingest", texts, bench.fresh(), style)[0]

    _ingest(bench, "mixed", 20, bench.fresh())
    chroma(nothing, "stock")
    ours = _ingest(bench, "mixed", size, bench.fresh())
    start, part, tuned = chroma(nothing, "stock"), chroma(sample, "stock"), chroma(given / "texts.json", "tuned")
    wall, cpu = (one + _STOCK_SAMPLE * (some - one) for one, some in [(start.wall, part.wall), (start.cpu, part.cpu)])
    work = f"`selfmodel ingest`: {size:,} mails and chat messages, no chat model"
    ratio = f"{faster(ours.wall, wall)}; {tuned.wall / ours.wall:.1f}x tuned"
    yield Figure(work, ours, ratio, "2x as fast as stock", 2 * ours.wall <= wall)
    yield peer("Chroma, stock MiniLM (scaled up from a tenth)", Timing(wall, cpu, part.megabytes))
    yield peer("Chroma, MiniLM tuned not to pad", tuned)


def scale(bench: Workbench) -> Iterator[Figure]:
    size = bench.sized(LARGE)
    _ingest(bench, "chat", 20, bench.fresh())
    small = _ingest(bench, "chat", size // 10, bench.fresh())
    large, searchable = _build(bench)
    work, growth = f"`selfmodel ingest`: {size:,} chat messages, no chat model", large.wall / small.wall
    yield Figure(work, large, f"{growth:.1f}x a tenth's", "11x; under 2 GB", growth <= 11 and large.megabytes < 2000)
    yield Figure("The same, until `selfmodel ask` finds the newest message", searchable, "", "60 s", searchable <= 60)
    yield peer(f"{size // 10:,} messages", small)


def recall(bench: Workbench) -> Iterator[Figure]:
    size = bench.sized(LARGE)
    home = memory_of(bench, size)
    given = bench.input("chat", size)
    query = "query", given / "texts.json", bench.fresh(), given / "questions.json", home / "cache"
    _, chroma = bench.script("peers.chroma", *query)
    _, ours = bench.script("recalls", home, given / "questions.json")
    work = f"`Memory.recall` over {size:,} messages, p95 of {len(ours)} questions; it has no reranker"
    yield Figure(work, _p95(ours), f"{_p95(ours) / _p95(chroma):.1f}x Chroma's time", "100 ms", _p95(ours) < 0.1)
    yield peer("a Chroma query, p95", _p95(chroma))


def ask(bench: Workbench) -> Iterator[Figure]:
    size = bench.sized(LARGE)
    home = memory_of(bench, size)
    questions = json.loads((bench.input("chat", size) / "questions.json").read_text())
    with bench.endpoint() as url:
        # A number of its own keeps each question out of the caches of a memory that was kept.
        commands = ((SELFMODEL, "ask", f"{text} ({os.getpid()})", "--home", home) for text in questions[:6])
        _, *timings = (bench.time(*command, "--model", MODEL, OPENAI_BASE_URL=url) for command in commands)
    cold = median(timings)
    yield Figure(f"`selfmodel ask` on {size:,} messages, cold start, instant model", cold, "", "1.5 s", cold.wall < 1.5)


def _ingest(bench: Workbench, kind: str, size: int, home: Path) -> Timing:
    return bench.time(*_ingest_command(bench, kind, size, home))


def _ingest_command(bench: Workbench, kind: str, size: int, home: Path) -> Sequence[object]:
    return SELFMODEL, "ingest", bench.input(kind, size) / "sources", "--model", "none", "--home", home


def memory_of(bench: Workbench, size: int) -> Path:
    """A memory of this many chat messages, built only if no earlier row has left one."""
    if not _home(bench, size).exists():
        _ingest(bench, "chat", size, draft := bench.fresh())
        draft.rename(_home(bench, size))
    return _home(bench, size)


def _home(bench: Workbench, size: int) -> Path:
    return bench.folder / f"memory-{size}"


def _build(bench: Workbench) -> tuple[Timing, float]:
    """Watch the ingest on a terminal, and ask from another process as soon as it says that words can be searched."""
    size, home = bench.sized(LARGE), bench.fresh()
    command = _ingest_command(bench, "chat", size, home)
    newest = json.loads((bench.input("chat", size) / "texts.json").read_text())[-1]
    screen, terminal = pty.openpty()
    watch = bench.start(command, terminal, TERM="xterm")
    os.close(terminal)
    shown = _shown(screen)
    announced = any(_WORDS_READY in text for text in shown)
    Thread(target=list, args=[shown], daemon=True).start()
    try:
        found = bench.time(SELFMODEL, "ask", newest, "--model", "none", "--home", home).output
        searchable = watch.elapsed
    finally:
        timing = watch.finish()
    if not announced or newest.split()[-1] not in found or f"{size:,} new messages" not in timing.output:
        raise BenchError(f"The ingest did not announce, find or count its messages:\n{timing.output}")
    if _home(bench, size).exists():
        _home(bench, size).rename(bench.fresh())
    home.rename(_home(bench, size))
    return timing, searchable


def _shown(screen: int) -> Iterator[bytes]:
    with suppress(OSError), open(screen, "rb", buffering=0) as file:  # Linux ends a terminal with an error.
        while text := file.read(65536):
            yield text


def _p95(seconds: Sequence[float]) -> float:
    return quantiles(seconds, n=20)[-1]
