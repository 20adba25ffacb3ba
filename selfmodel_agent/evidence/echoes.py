"""Finding, in the mail that stays, the quoted or forwarded copies of messages that are being forgotten."""

import re
from collections.abc import Collection, Iterable

from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.evidence.new_words import FORWARD, line_roles

RUN = 5
"""Copies are matched by runs of this many words, since mail programs wrap them anew."""
LEAST_ELSEWHERE = 15
"""In another thread, fewer shared words than this are a stock phrase."""


class Echoes:
    def __init__(self, forgotten: Iterable[Entry], addresses: Collection[str] = ()) -> None:
        self._addresses = [address.casefold() for address in addresses if "@" in address]
        self._runs: set[int] = set()
        self._lines: set[int] = set()
        self._threads: set[str] = set()
        for entry in forgotten:
            lines = entry.text.splitlines()
            own = [_words(line) for line, role in zip(lines, line_roles(lines), strict=True) if role != "quoted"]
            self._runs.update(_runs([word for line in own for word in line]))
            self._lines.update(hash((entry.thread, *line)) for line in own if line)
            self._threads.add(entry.thread)

    def removed_from(self, entry: Entry) -> str:
        """The mail's text without the lines that repeat a forgotten message. What its author wrote stays."""
        lines = entry.text.splitlines(keepends=True)
        forward = next((at for at, line in enumerate(lines) if FORWARD.fullmatch(line.strip())), len(lines))
        borrowed = [at for at, role in enumerate(line_roles(lines)) if role == "quoted" or at > forward]
        words = {at: _words(lines[at]) for at in borrowed}
        homes = [at for at in borrowed for _ in words[at]]
        starts = (n for n, run in enumerate(_runs([w for at in borrowed for w in words[at]])) if run in self._runs)
        copied = {start + offset for start in starts for offset in range(RUN)}
        cut = {homes[n] for n in copied} if entry.thread in self._threads or len(copied) >= LEAST_ELSEWHERE else set()
        cut.update(at for at in borrowed if hash((entry.thread, *words[at])) in self._lines)
        cut.update(at for at in borrowed if any(address in lines[at].casefold() for address in self._addresses))
        return "".join(line for at, line in enumerate(lines) if at not in cut)


def _words(line: str) -> list[str]:
    return re.findall(r"\w+", line.casefold())


def _runs(words: list[str]) -> list[int]:
    return [hash(tuple(words[start : start + RUN])) for start in range(len(words) - RUN + 1)]
