"""The values that attributes take, as people write them and as a key accepts them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from random import Random

from corpora.generator.industry import Attribute
from corpora.generator.workdays import FUTURE
from corpora.generator.world import Colleague, World


@dataclass(frozen=True, slots=True)
class Value:
    text: str
    """In full, for the reference answer."""
    accept: tuple[str, ...]
    """The first is the least that a right answer must say."""
    spellings: tuple[str | date, ...]
    size: int = 0
    """Orders amounts and dates, so that a change can be called a rise or a delay."""


def literal(text: str, *shorter: str) -> Value:
    return Value(text, (*shorter, text), (text,))


def on_date(day: date) -> Value:
    return Value(day.isoformat(), (day.isoformat(),), (day,), day.toordinal())


def money(amount: int, currency: str) -> Value:
    full = f"{currency}{amount:,}"
    spellings = (full,) if amount % 1000 else (full, f"{currency}{amount // 1000}k")
    return Value(full, spellings, spellings, amount)


def number(amount: int, unit: str = "") -> Value:
    if unit == "%":
        return Value(f"{amount}%", (f"{amount}%",), (f"{amount}%",), amount)
    text = f"{amount:,} {unit}".strip()
    return Value(text, (str(amount),), (text,), amount)


def person(colleague: Colleague) -> Value:
    names = tuple(dict.fromkeys((colleague.short, colleague.name)))
    return Value(colleague.name, (*names, *filter(None, (colleague.surname, colleague.nickname))), names)


def out_of_order(rng: Random, values: Sequence[Value]) -> str:
    """Listed for a question, in any order but the right one."""
    listed = right = [value.text for value in values]
    while listed == right:
        listed = rng.sample(right, len(right))
    return ", ".join(listed)


def draw_values(rng: Random, world: World, attribute: Attribute, count: int) -> list[Value]:
    """Different values, near enough to each other to be the history of one thing."""
    match attribute.kind:
        case "date":
            return [on_date(world.calendar.date(day)) for day in _nearby(rng, FUTURE, count)]
        case "money":
            return [money(amount, world.industry.currency) for amount in _nearby(rng, range(*attribute.span), count)]
        case "number":
            return [number(amount, attribute.unit) for amount in _nearby(rng, range(*attribute.span), count)]
        case "person":
            return [person(colleague) for colleague in rng.sample(world.colleagues, count)]
        case "choice":
            return [literal(option) for option in rng.sample(attribute.options, count)]
        case "code":
            return [literal(f"{attribute.unit}-{code}") for code in rng.sample(range(10_000, 100_000), count)]


def _nearby(rng: Random, possible: range, count: int) -> list[int]:
    width = min(len(possible), 3 * count)
    start = rng.randint(0, len(possible) - width)
    return rng.sample(possible[start : start + width], count)
