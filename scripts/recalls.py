"""The seconds of each `Memory.recall` on an open memory: `python -m scripts.recalls HOME QUESTIONS`."""

import asyncio
import json
import sys
import time
from pathlib import Path

from benchmark.models.pool import Models
from selfmodel_agent.knowledge.memory import Memory


async def recalls(home: str, questions: str) -> list[float]:
    """The cache is the benchmark's empty one, so each time includes embedding the question."""
    seconds = []
    async with Models() as models:
        with Memory(home, models.embedder()) as memory:
            for question in json.loads(Path(questions).read_text()):
                start = time.perf_counter()
                context = await memory.recall(question)
                seconds.append(time.perf_counter() - start)
                if not context.source_ids:
                    raise SystemExit(f"Nothing was recalled for {question!r}.")
    return seconds


if __name__ == "__main__":
    print(json.dumps(asyncio.run(recalls(*sys.argv[1:]))))
