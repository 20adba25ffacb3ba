"""The user's settings and the policy for drafts: one TOML file that only the user's own commands and edits write."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmark.api import InputError
from benchmark.inputs import read_text
from benchmark.outputs import write_file
from selfmodel_agent.judgment.exclusions import Exclusions
from selfmodel_agent.knowledge.folder import Folder

FILE = "settings.toml"
FORMAT = 1
MOST_DAYS = 36_500

_TEMPLATE = Path(__file__).with_name(FILE)
_MEDIA = {"email": "email", "e-mail": "email", "mail": "email", "chat": "chat", "slack": "chat"}


@dataclass(frozen=True, slots=True)
class Settings:
    sources: tuple[Path, ...]
    model: str | None
    exclusions: Exclusions
    lookback_days: int
    retention_days: int
    draft_media: frozenset[str]
    draft_domains: tuple[str, ...]


def read_settings(folder: Path) -> Settings:
    return _parse(settings_text(folder), folder)


def settings_text(folder: Path) -> str:
    """A no-break space before a value, as pasting leaves it, would be an error that nobody can see."""
    text = read_text(folder / FILE if (folder / FILE).exists() else _TEMPLATE)
    return re.sub(r"(?m)^[^\"'#\n]+", lambda start: start[0].replace("\xa0", " "), text)


def change_settings(folder: Path, *, put: Mapping[str, object], add: Mapping[str, list[str]], drop: list[str]) -> None:
    """Set values, add to lists, and drop values from whichever list has them. The user's comments stay."""
    import tomlkit

    current = _values(settings_text(folder), folder / FILE)
    lists = {
        name: list(dict.fromkeys([*value, *add.get(name, ())]))
        for name, value in current.items()
        if isinstance(value, list)
    }
    for unwanted in drop:
        spellings = {unwanted.lstrip("#").casefold(), str(Path(unwanted).expanduser().resolve()).casefold()}
        # An empty list of domains allows every domain, so the policy is changed only in the file.
        kept = {
            name: [v for v in values if name.startswith("draft") or v.lstrip("#").casefold() not in spellings]
            for name, values in lists.items()
        }
        if kept == lists:
            raise InputError(f"{unwanted!r} is no source, excluded sender or excluded channel in {folder / FILE}.")
        lists = kept
    document = tomlkit.parse(settings_text(folder))
    spelt = {_key(name): name for name in document}
    document.update(
        {spelt.get(name, name): value for name, value in {**lists, **put}.items() if value != current[name]}
    )
    _parse(text := tomlkit.dumps(document), folder)
    Folder(folder).create()
    write_file(folder / FILE, text)


def _parse(text: str, folder: Path) -> Settings:
    values = _values(text, folder / FILE)
    if unknown := [medium for medium in values["draft_media"] if medium.lower() not in _MEDIA]:
        raise InputError(f'{_place(folder / FILE, text, "draft_media")}: {unknown[0]!r} is not "email" or "chat".')
    return Settings(
        sources=tuple(folder / Path(source).expanduser() for source in values["sources"]),
        model=values["model"] or None,
        exclusions=Exclusions(tuple(values["exclude_senders"]), tuple(values["exclude_channels"])),
        lookback_days=values["lookback_days"],
        retention_days=values["retention_days"],
        draft_media=frozenset(_MEDIA[medium.lower()] for medium in values["draft_media"]),
        draft_domains=tuple(values["draft_domains"]),
    )


def _values(text: str, path: Path) -> dict[str, Any]:
    """The template gives the names, types and defaults. Pydantic would take a third of `today`'s time to import."""
    values = tomllib.loads(read_text(_TEMPLATE))
    try:
        given = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not TOML: {error}.") from error
    if isinstance(given.get("format"), int) and given["format"] > FORMAT:
        raise InputError(f"{path} has format {given['format']}, and this memgauge reads up to {FORMAT}. Upgrade it.")
    for name, value in given.items():
        if _key(name) not in values:
            raise InputError(
                f"{_place(path, text, name)}: there is no setting {name!r}. There are: {', '.join(values)}."
            )
        try:
            values[_key(name)] = _like(values[_key(name)], value)
        except ValueError as error:
            raise InputError(f"{_place(path, text, name)}: {name} must be {error}.") from error
    return values


def _like(default: object, value: object) -> object:
    if isinstance(default, list):
        listed = [value] if isinstance(value, str) else value
        if not isinstance(listed, list) or not all(isinstance(one, str) for one in listed):
            raise ValueError("a list of quoted texts")
        return [one.strip() for one in listed if one.strip()]
    if isinstance(default, int):
        if not str(value).isdecimal() or int(str(value)) > MOST_DAYS:
            raise ValueError(f"a whole number from 0 to {MOST_DAYS:,}")
        return int(str(value))
    if not isinstance(value, str):
        raise ValueError("a quoted text")
    return value.strip()


def _key(name: str) -> str:
    return name.lower().replace("-", "_")


def _place(path: Path, text: str, name: str) -> str:
    lines = (n for n, line in enumerate(text.splitlines(), 1) if _key(line.lstrip(' \t["')).startswith(_key(name)))
    return f"{path}, line {next(lines, 1)}"
