"""One spelling for numbers and units: `$1.5k` and `fifteen hundred dollars` are both `1500 dollar`."""

import re
from decimal import Decimal

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
NUMBER_WORDS = {
    **{word: n for n, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())},
    **{word: 10 * n for n, word in enumerate(_TENS.split(), 2)},
}
ORDINAL_WORDS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9}
_CURRENCIES = {"$": "dollar", "€": "euro", "£": "pound", "¥": "yen", "usd": "dollar", "eur": "euro", "gbp": "pound"}
_UNITS = {
    "%": "percent pct",
    "millisecond": "ms msec",
    "second": "s sec",
    "minute": "min",
    "hour": "h hr",
    "day": "d",
    "week": "w wk",
    "month": "mo mth",
    "year": "y yr",
    "cent": "c ¢",
    "dollar": "$ usd buck",
    "euro": "€ eur",
    "pound": "£ gbp lb",
    "yen": "¥",
    "time": "x",
    "kb": "kilobyte",
    "mb": "megabyte",
    "gb": "gigabyte",
    "tb": "terabyte",
    "mg": "milligram",
    "gram": "g",
    "kg": "kilogram kilo",
    "tonne": "ton",
    "ml": "millilitre milliliter",
    "litre": "liter",
    "mm": "millimetre millimeter",
    "cm": "centimetre centimeter",
    "metre": "meter",
    "km": "kilometre kilometer",
    "mile": "mi",
    "foot": "feet ft",
    "kw": "kilowatt",
    "mw": "megawatt",
    "degree": "° deg",
}
UNITS = {
    name + plural: unit
    for unit, names in _UNITS.items()
    for name in (unit, *names.split())
    for plural in (("", "s") if len(name) > 1 else ("",))
}
"""Each spelling of a unit. They are read as units only after a number or `per`."""
_CONVERSIONS = (("week", 7, "day"), ("day", 24, "hour"), ("hour", 60, "minute"), ("year", 12, "month"))

_WORD = "|".join(NUMBER_WORDS)
_SCALE = "|".join(_SCALES)
_SPELLED = re.compile(
    rf"\b(?:(?:{_WORD}|a(?= (?:{_SCALE})))(?:[ -](?:{_SCALE})(?:(?: and)? (?:{_WORD}))?|(?<=ty)[ -](?:{_WORD})){{0,8}}"
    rf"(?:(?<=ty)[ -](?:{'|'.join(list(ORDINAL_WORDS)[:9])}))?"
    rf"|{'|'.join(word for word in ORDINAL_WORDS if word != 'second')}|second(?= of)|(?<=the )second)\b"
)
_AMOUNT = re.compile(
    r"(?=[\d.$€£¥ueg])(?:(?P<currency>[$€£¥]|\b(?:usd|eur|gbp)) ?|(?<![\w.:]))"
    r"(?P<digits>\d{1,3}(?:,\d{3}){1,6}(?:\.\d{1,9})?|\d{1,18}(?:\.\d{1,9})?|\.\d{1,9})(?![.:]?\d)"
    rf"(?P<half> and a half)?(?:(?P<short>k|mm|mn|m|bn|b)\b| ?(?P<scale>{_SCALE})\b)?"
    r"(?P<end> ?- ?(?P<upper>\d{1,9}(?:\.\d{1,9})?)(?P<shared>k|m)\b)?"
)


def respell_number_words(text: str) -> str:
    return _SPELLED.sub(_from_words, text)


def respell_amounts(text: str) -> str:
    return _AMOUNT.sub(_amount, text)


def is_number(token: str) -> bool:
    return token[:1].isdecimal() and token.replace(".", "", 1).isdecimal()


def equivalents(number: str, unit: str) -> list[tuple[str, str]]:
    """The same duration in the next larger and the next smaller unit."""
    amount = Decimal(number)
    return [(_plain(amount * factor), small) for large, factor, small in _CONVERSIONS if unit == large] + [
        (_plain(amount / factor), large) for large, factor, small in _CONVERSIONS if unit == small
    ]


def _plain(number: Decimal) -> str:
    return f"{number.normalize():f}"


def _from_words(match: re.Match[str]) -> str:
    total = group = 0
    for word in re.split("[ -]", match[0]):
        if word in ORDINAL_WORDS:
            return f"{total + group + ORDINAL_WORDS[word]}th"
        if word not in _SCALES:
            group += NUMBER_WORDS.get(word, word == "a")
        elif _SCALES[word] < 1000:
            group *= _SCALES[word]
        else:
            total, group = total + group * _SCALES[word], 0
    return str(total + group)


def _amount(match: re.Match[str]) -> str:
    currency, short = match["currency"], match["short"] or match["shared"]
    if short in ("m", "mm", "b") and not currency and (short == "mm" or "." not in match["digits"]):
        return match[0]  # It may be minutes, metres or a room.
    if match[0].isdecimal():
        return match[0]
    scale = _SCALES.get(match["scale"]) or _SHORT_SCALES.get(short, 1)
    amounts = [Decimal(match["digits"].replace(",", "")) + Decimal("0.5" if match["half"] else 0)]
    amounts += [Decimal(match["upper"])] if match["end"] else []
    unit = f" {_CURRENCIES[currency]} " if currency else ""
    return " " + "-".join(_plain(amount * scale) + unit for amount in amounts)
