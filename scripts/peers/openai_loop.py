"""The calls alone, through the `openai` package, with no cache, journal or report: `openai_loop FILE AT_ONCE`."""

import asyncio
import json
import sys
from pathlib import Path

from openai import AsyncOpenAI, DefaultAioHttpClient


async def main(questions: Path, at_once: int) -> None:
    rows = map(json.loads, questions.read_text().splitlines())
    async with AsyncOpenAI(http_client=DefaultAioHttpClient()) as client:

        async def say(text: str) -> str | None:
            reply = await client.chat.completions.create(model="bench", messages=[{"role": "user", "content": text}])
            return reply.choices[0].message.content

        async def work() -> None:
            for row in rows:
                await say(f"{row['question']}\nKey: {row['answer']}\nAnswer: {await say(row['question'])}\nGRADE:")

        await asyncio.gather(*(work() for _ in range(at_once)))


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), int(sys.argv[2])))
