"""The key in words, for the judge and the report."""

from collections.abc import Iterable

from benchmark.suite.key import Key


def expected(key: Key) -> str:
    """What a right answer says."""
    return key.reference or model_answer(key, aliases=True) or key.notes


def model_answer(key: Key, *, aliases: bool = False) -> str:
    """A right answer, made from the key's rule alone."""

    def name(group: tuple[str, ...]) -> str:
        distinct = list({value.strip('`"').casefold(): value for value in reversed(group)}.values())[::-1]
        first = group[0] if group else ""
        others = [value for value in distinct if value != first]
        return f"{first} (or {', '.join(others)})" if aliases and others else first

    match key.mode:
        case "abstain":
            return "There is no answer in the sources, or it has not happened."
        case "avoid":
            return f"Any real answer without {_quoted(key.reject)}" if aliases else ""
        case "ordering":
            return ", then ".join(map(name, key.sequence))
        case "boolean":
            return "; ".join(filter(None, [(key.expected or "").capitalize(), *key.require_all]))
        case _:
            accepted = "" if set(key.accept) & set(key.require_all) else name(key.accept)
            return "; ".join(filter(None, [accepted, *key.require_all]))


def for_judge(key: Key) -> dict[str, str | list[str]]:
    """All that the key says about a right answer, under names that explain themselves."""
    fields: dict[str, str | list[str]] = {
        "right_answer": expected(key),
        "any_one_of_these_is_enough": list(key.accept) if key.reference or key.require_all else [],
        "must_give_all_of": list(key.require_all),
        "also_counts_as_declining": list(key.accept_as_decline),
        "must_not_contain" if key.mode == "avoid" else "wrong_if_asserted": list(key.reject),
        "notes": key.notes if key.notes != expected(key) else "",
    }
    if key.mode == "abstain":
        fields = {"unanswerable": "A right answer declines, or says that this has not happened.", **fields}
    return {name: value for name, value in fields.items() if value}


def _quoted(values: Iterable[str]) -> str:
    return ", ".join(f"“{value}”" for value in values)
