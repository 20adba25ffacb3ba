import asyncio

from pydantic import BaseModel

from benchmark.models.interface import Request, Turn

PRICES = {"input_price": 2.0, "output_price": 10.0}


class Trip(BaseModel):
    city: str


def ask(text="Where is the offsite?", max_tokens=50, **options):
    return Request((Turn("user", text),), max_tokens, **options)


async def ask_many(model, count):
    return await asyncio.gather(*(model.chat(ask(f"Question {n}")) for n in range(count)), return_exceptions=True)
