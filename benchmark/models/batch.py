"""A model reached through Batch API files: requests go into a folder, and results are found there on the next run."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from benchmark.models.allowance import Allowance
from benchmark.models.cache import digest
from benchmark.models.completion import Body, Check, Completion
from benchmark.models.config import ModelConfig
from benchmark.models.dialect import Dialect
from benchmark.models.failure import Failure
from benchmark.models.interface import ModelError, PendingError, StopRunError, TooLongError
from benchmark.outputs import write_file

MOST_REQUESTS = 50_000
MOST_BYTES = 200_000_000
_ROUNDS = 2
"""How many unusable replies to one request are enough. A round can take a day."""


class BatchFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._pending: dict[str, dict[str, Body]] = defaultdict(dict)
        self._written: list[Path] = []

    def ask(self, key: str, body: Body) -> None:
        self._pending[body["model"]][key] = body

    def settle(self, key: str) -> None:
        for bodies in self._pending.values():
            bodies.pop(key, None)

    @cached_property
    def results(self) -> dict[str, list[Completion | Failure]]:
        """Every result in the folder, by `custom_id`, whatever its file is called."""
        found: dict[str, list[Completion | Failure]] = defaultdict(list)
        for file in sorted(self.path.rglob("*")):
            if file.suffix.lower() in (".jsonl", ".ndjson") and file.is_file() and file.name[0] != ".":
                for row in _result_rows(file):
                    found[row["custom_id"]].append(_outcome(row))
        return found

    def write_requests(self) -> list[Path]:
        """A file is named for its content, so the same name is never two different batches."""
        written = []
        for model, bodies in sorted(self._pending.items()):
            label = "".join(letter if letter.isalnum() else "-" for letter in model)[:60]
            for lines in _split(_request_line(key, bodies[key]) for key in sorted(bodies)):
                file = self.path / f"requests-{label}-{digest(lines)[:8]}.jsonl"
                write_file(file, lines)
                written.append(file)
        for earlier in set(self.path.glob(f"requests-*-{'[0-9a-f]' * 8}.jsonl")) - set(written):
            # Users may give their results a name like ours, and those must stay.
            if not any(_result_rows(earlier)):
                earlier.unlink()
        self._written = written
        vars(self).pop("results", None)  # The round is over, so the next call reads the folder again.
        return written

    def instructions(self) -> str:
        if not self._written:
            return ""
        count = sum(map(len, self._pending.values()))
        return "\n".join(
            [
                f"{count:,} {'request is' if count == 1 else 'requests are'} waiting in:",
                *(f"  {file}" for file in self._written),
                "Submit each file to the Batch API (endpoint /v1/chat/completions).",
                f"Save the output and error files in {self.path}, under new names that end in .jsonl.",
                "Then run the same command again. Requests that depend on these replies make up the next round.",
            ]
        )


class Batch:
    address = "batch"

    def __init__(self, config: ModelConfig, folder: BatchFolder, allowance: Allowance) -> None:
        self._allowance = allowance
        self._folder = folder
        self._dialect = Dialect(config.reasoning_tokens)

    async def send(self, key: str, body: Body, check: Check) -> Completion:
        try:
            outcomes = self._folder.results.get(key, [])
        except StopRunError as error:
            self._allowance.stop(str(error))
        self._folder.settle(key)
        replies = [outcome for outcome in outcomes if isinstance(outcome, Completion)]
        for reply in replies:
            with suppress(ModelError):
                check(reply)
                return reply
        if len(replies) >= _ROUNDS:
            return replies[-1]
        for failure in outcomes:
            if isinstance(failure, Failure):
                self._heed(failure, body)
        self._folder.ask(key, self._dialect.translate(body))
        raise PendingError(f"The request is waiting in {self._folder.path}.")

    async def close(self) -> None:
        pass

    def _heed(self, failure: Failure, body: Body) -> None:
        """Raise if asking again would fail in the same way."""
        if failure.too_long:
            raise TooLongError(f"the prompt is too long ({failure})")
        account = failure.out_of_quota or failure.unauthorised or failure.unknown_model
        if not (self._dialect.learn(body, failure) or failure.transient or account):
            raise ModelError(f"the request was refused ({failure})")


def _request_line(key: str, body: Body) -> str:
    return json.dumps({"custom_id": key, "method": "POST", "url": "/v1/chat/completions", "body": body}) + "\n"


def _split(lines: Iterable[str]) -> Iterator[list[str]]:
    part: list[str] = []
    size = 0
    for line in lines:
        if part and (len(part) == MOST_REQUESTS or size + len(line) > MOST_BYTES):
            yield part
            part, size = [], 0
        part.append(line)
        size += len(line)
    if part:
        yield part


def _result_rows(file: Path) -> Iterator[dict[str, Any]]:
    with file.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                row = json.loads(line)
            except ValueError as error:
                raise StopRunError(
                    f"{file}, line {number}: not a line of JSON in UTF-8. If the download was cut off, fetch it again."
                ) from error
            if isinstance(row, dict) and "method" in row and "response" not in row:
                return
            if not (isinstance(row, dict) and isinstance(row.get("custom_id"), str) and {"response", "error"} & {*row}):
                raise StopRunError(f"{file}, line {number}: a batch result needs custom_id, and response or error.")
            yield row


def _outcome(row: dict[str, Any]) -> Completion | Failure:
    response = row.get("response")
    if row.get("error") or not isinstance(response, dict):
        return Failure.read(0, row)
    status, body = response.get("status_code"), response.get("body")
    status = int(str(status)) if str(status).isdecimal() else 200
    if status == 200 and isinstance(body, dict) and body.get("choices"):
        return Completion(body)
    return Failure.read(status, body)
