"""A Slack export, as a folder or a zip file. Each channel's day is a document."""

import html
import json
import re
import zipfile
from collections.abc import Callable, Collection, Generator, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from benchmark.api import Document, InputError, Message, Person
from benchmark.inputs import MAX_DOCUMENT, MAX_FILE, read_bytes, reading
from corpora.messages.archive import members, open_archive, read_member

DAY_FILE = re.compile(r"\d{4}-\d\d-\d\d\.json")
LISTS = {"channels.json": "channel", "groups.json": "private_channel", "dms.json": "dm", "mpims.json": "group_dm"}
_USERS = ("org_users.json", "users.json")
_HOUSEKEEPING = {"channel_join", "channel_leave", "group_join", "group_leave", "tombstone", "message_deleted"}
_MARKUP = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")

Read = Callable[[str, int], bytes]


@dataclass(frozen=True)
class _Channel:
    id: str
    name: str
    kind: str = "channel"
    members: tuple[Person, ...] = ()


def is_export(folder: Path) -> bool:
    return any((folder / name).is_file() for name in (*LISTS, *_USERS)) and any(_day_files(folder))


def read_folder(folder: Path) -> Iterator[Document]:
    names = [path.relative_to(folder).as_posix() for path in (*folder.glob("*.json"), *_day_files(folder))]
    return _read_export(names, lambda name, limit: read_bytes(folder / name, limit), f"{folder}/")


def read_channel(folder: Path) -> Iterator[Document]:
    """One channel's folder, with the names from the export around it if that is there."""
    root = folder.resolve().parent
    names = [name for name in (*LISTS, *_USERS) if (root / name).is_file()]
    names += [f"{folder.resolve().name}/{path.name}" for path in folder.glob("*.json")]
    return _read_export(names, lambda name, limit: read_bytes(root / name, limit), f"{root}/")


def read_zip(path: Path) -> Generator[Document, None, bool]:
    """Returns whether the archive is an export. Nothing is unpacked to disk."""
    with open_archive(path) as archive:
        files: Mapping[str, zipfile.ZipInfo] = members(archive, path)
        day = next((name for name in files if "/" in name and DAY_FILE.fullmatch(name.rpartition("/")[2])), "")
        root = "".join(f"{folder}/" for folder in day.split("/")[:-2])
        names = [name.removeprefix(root) for name in files if name.startswith(root)]
        yield from _read_export(
            names, lambda name, limit: read_member(archive, files[root + name], limit), f"{path}/{root}"
        )
    return bool(day)


def _day_files(folder: Path) -> Iterator[Path]:
    return (path for path in folder.glob("*/*.json") if DAY_FILE.fullmatch(path.name))


def _read_export(names: Collection[str], read: Read, prefix: str) -> Iterator[Document]:
    def rows(name: str, limit: int = MAX_FILE) -> list[dict[str, Any]]:
        if name not in present:
            return []
        try:
            with reading(prefix + name):
                found = json.loads(read(name, limit))
        except json.JSONDecodeError as error:
            raise InputError(f"{prefix}{name}, line {error.lineno}: this is not valid JSON ({error.msg}).") from error
        if not isinstance(found, list) or not all(isinstance(row, dict) for row in found):
            raise InputError(f"{prefix}{name} is not a list of objects, as the files of a Slack export are.")
        return found

    present = set(names)
    name = "users.json"
    try:
        users = {row["id"]: _person(row["id"], row) for name in _USERS for row in rows(name)}
        channels: dict[str, _Channel] = {}
        for name, kind in LISTS.items():
            channels |= {row.get("name") or row["id"]: _channel(row, kind, users) for row in rows(name)}
        labels = {c.id: c.name for c in channels.values()} | {id: person.name for id, person in users.items()}
        for name in sorted(names):
            folder, _, file = name.partition("/")
            if DAY_FILE.fullmatch(file):
                channel = channels.get(folder) or _Channel(folder, folder)
                if document := _day(channel, name, rows(name, MAX_DOCUMENT), users, labels):
                    yield document
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InputError(f"{prefix}{name}: a field is missing or is not as Slack writes it ({error}).") from error


def _person(id: str, row: Mapping[str, Any]) -> Person:
    profile = row.get("profile") or row
    handle = row.get("name") or ""
    name = profile.get("real_name") or row.get("real_name") or profile.get("display_name") or handle or id
    return Person(name, id, handle)


def _channel(row: Mapping[str, Any], kind: str, users: Mapping[str, Person]) -> _Channel:
    is_direct = kind in ("dm", "group_dm")
    people = tuple(users.get(id) or Person(id, id) for id in row.get("members") or ()) if is_direct else ()
    return _Channel(row["id"], row.get("name") or ", ".join(p.name for p in people) or row["id"], kind, people)


def _day(
    channel: _Channel, file: str, rows: list[dict[str, Any]], users: Mapping[str, Person], labels: Mapping[str, str]
) -> Document | None:
    said: dict[str, Message] = {}
    bots: dict[str, None] = {}
    for row in rows:
        if row.get("subtype") == "message_changed":
            # An edit carries the time of the message that it changes, and replaces it.
            row = row.get("message") or row | {"ts": (row.get("original") or row)["ts"]}
        if row.get("subtype") in _HOUSEKEEPING or not (text := _text(row, labels)):
            continue
        author = _author(row, users)
        said[str(row["ts"])] = Message(author, datetime.fromtimestamp(float(row["ts"]), UTC), text)
        if row.get("bot_id") or row.get("subtype") == "bot_message":
            bots[author.address] = None
    if not said:
        return None
    messages = tuple(sorted(said.values(), key=lambda message: message.time))
    return Document(
        id=f"{channel.id}@{Path(file).stem}",
        time=messages[-1].time,
        source="chat",
        messages=messages,
        title=channel.name,
        thread=channel.id,
        recipients=channel.members,
        headers={"channel_type": channel.kind, "file": file} | ({"bots": ", ".join(bots)} if bots else {}),
    )


def _author(row: Mapping[str, Any], users: Mapping[str, Person]) -> Person:
    id = row.get("user") or row.get("bot_id") or ""
    return users.get(id) or _person(
        id, row.get("user_profile") or row.get("bot_profile") or {"name": row.get("username")}
    )


def _text(row: Mapping[str, Any], labels: Mapping[str, str]) -> str:
    def plain(markup: re.Match[str]) -> str:
        target, label = markup[1], markup[2]
        if target[0] in "@#":
            return target[0] + (labels.get(target[1:]) or label or target[1:])
        if target[0] == "!":
            return label or f"@{target[1:]}"
        return f"{label} ({target})" if label and label not in target else label or target

    pieces = [row.get("text") or "\n".join(_block_texts(row.get("blocks") or ()))]
    for card in row.get("attachments") or ():
        shown = "\n".join(filter(None, map(card.get, ("pretext", "title", "text")))) or card.get("fallback") or ""
        # Under a person's message, a card is somebody else's words: a shared message, or a link's preview.
        pieces.append(shown if row.get("bot_id") or not shown else "> " + shown.replace("\n", "\n> "))
    pieces += [f"[attached: {file['name']}]" for file in row.get("files") or () if file.get("name")]
    text = _MARKUP.sub(plain, "\n".join(filter(None, pieces)))
    text = re.sub(r"&(?:amp|lt|gt);", lambda entity: html.unescape(entity[0]), text).strip()
    return text.encode(errors="replace").decode()  # Slack cuts previews short, even in the middle of an emoji.


def _block_texts(blocks: Any) -> Iterator[str]:
    for block in blocks:
        text = block.get("text")
        if isinstance(text, str):
            yield text
        yield from _block_texts([text] if isinstance(text, dict) else ())
        yield from _block_texts([*block.get("fields", ()), *block.get("elements", ())])
