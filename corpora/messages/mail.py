"""Email: .eml files and mbox archives."""

import email
import email.policy
import email.utils
import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.headerregistry import HeaderRegistry
from email.message import Message as Mime
from pathlib import Path

from benchmark.api import Document, InputError, Message, Person
from benchmark.inputs import MAX_DOCUMENT, MAX_EMAIL, check_size, read_bytes, reading
from corpora.messages.mail_body import attachment_names, body_text
from corpora.messages.markdown import UNDATED

_SEPARATOR = re.compile(rb"From \S* +(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? .{3,14} \d{1,2}:\d\d|From (?:\S+@\S+|-) *\r?\n")
_ESCAPED_SEPARATOR = re.compile(rb">+From ")
_HEADER = re.compile(rb"[!-9;-~]+:")
_IN_FIELDS = {"from", "to", "subject", "date"}
_TRANSPORT = ("received", "x-received", "dkim-", "arc-", "authentication-", "x-google-", "x-ms-", "x-microsoft-")
_AS_TEXT = HeaderRegistry(use_default_map=False)
_MAX_HEADER = 20_000


def is_mbox(head: bytes) -> bool:
    return _SEPARATOR.match(head.lstrip(b"\xef\xbb\xbf\r\n")) is not None


def read_eml(path: Path, name: str) -> Document:
    """`name` is the file's path in its folder, by which questions may cite it."""
    raw = read_bytes(path, MAX_EMAIL).lstrip(b"\xef\xbb\xbf\r\n")
    document = _document(raw, str(path), _file_time(path))
    return replace(document, headers={**document.headers, "file": name})


def read_mbox(path: Path) -> Iterator[Document]:
    time = _file_time(path)
    for line, raw in _split(path):
        document = _document(raw, f"{path}, line {line}", time)
        time = document.time  # An undated message is most likely as old as its neighbour.
        yield document


def _split(path: Path) -> Iterator[tuple[int, bytes]]:
    """Each message and its first line. `mailbox.mbox` would cut one at any sentence that starts with "From "."""
    with reading(path), path.open("rb") as file:
        message, first = bytearray(), 1
        for number, line in enumerate(iter(lambda: file.readline(MAX_EMAIL + 1), b""), 1):
            if not message:
                line = line.lstrip(b"\xef\xbb\xbf\r\n")
            if line.startswith(b"From ") and _SEPARATOR.match(line[:300]) and message:
                yield first, bytes(message)
                message, first = bytearray(), number
            elif line.startswith(b">") and _ESCAPED_SEPARATOR.match(line):
                line = line[1:]
            message += line
            if len(message) > MAX_EMAIL:
                check_size(len(message), MAX_EMAIL, f"{path}, line {first}: this email")
        if message:
            yield first, bytes(message)


def _document(raw: bytes, where: str, fallback_time: datetime) -> Document:
    if not (_HEADER.match(raw) or raw.startswith(b"From ")):
        raise InputError(f"{where}: this is not an email, because it does not start with headers.")
    with reading(where):
        # The older policy leaves headers unparsed, which is five times as fast and survives malformed ones.
        mime = email.message_from_bytes(raw, policy=email.policy.compat32)
        text = body_text(mime, where)
        attachments = [_decoded(name) for name in attachment_names(mime)]
    check_size(len(text), MAX_DOCUMENT, f"{where}: the text of this email")
    fields = _raw_headers(mime)
    headers = {name: _decoded(value) for name, value in fields.items() if name not in _IN_FIELDS}
    if attachments:
        headers["attachments"] = ", ".join(attachments)
        text = f"{text}\n\n[attached: {headers['attachments']}]".lstrip()
    time = _sent(mime)
    if time is None:
        time, headers[UNDATED] = fallback_time, "true"
    id = _first_id(fields.get("message-id", "")) or _made_id(fields, text)
    return Document(
        id=id,
        time=time,
        source="email",
        messages=(Message(next(_people(fields.get("from", "")), Person("")), time, text),),
        title=_decoded(fields.get("subject", "")),
        thread=_first_id(fields.get("references", "")) or _first_id(fields.get("in-reply-to", "")) or id,
        recipients=tuple(dict.fromkeys(p for name in ("to", "cc", "bcc") for p in _people(fields.get(name, "")))),
        headers=headers,
    )


def _raw_headers(mime: Mime) -> dict[str, str]:
    """Unfolded, and without those of transport, which are most of the bytes and say nothing."""
    fields: dict[str, str] = {}
    for name, raw in mime.raw_items():
        name = name.lower()
        if not name.startswith(_TRANSPORT):
            value = " ".join(str(raw)[:_MAX_HEADER].encode(errors="surrogateescape").decode(errors="replace").split())
            if name in ("to", "cc", "bcc") and name in fields:
                fields[name] = f"{fields[name]}, {value}"[:_MAX_HEADER]
            else:
                fields.setdefault(name, value)
    return fields


def _decoded(value: str) -> str:
    if "=?" in value:
        with suppress(HeaderParseError, ValueError, LookupError):
            return str(_AS_TEXT("text", value)).encode(errors="replace").decode()
    return value


def _people(value: str) -> Iterator[Person]:
    # Outlook writes `Doe, Jane <jane@…>` without quotes, and separates people with semicolons.
    value = re.sub(r'(^|(?<=>)[,;] ?)([^"<>@,;:]+, [^"<>@,;:]+?) ?(?=<)', r'\1"\2" ', value).replace(">;", ">,")
    found = [pair for pair in email.utils.getaddresses([value.strip(", ")]) if any(pair)]
    if not any("@" in address for _, address in found):
        found = [(value, "")] if value and not value.endswith(";") else []
    for name, address in found:
        yield Person(_decoded(name).strip("'\" ") or address.lower(), address.lower())


def _sent(mime: Mime) -> datetime | None:
    """The Date header, else when the mail arrived, else the mbox's own stamp."""
    received = (str(header).rpartition(";")[2] for header in mime.get_all("received", []))
    stamp = (mime.get_unixfrom() or "").split(maxsplit=2)[2:]
    for text in (str(mime.get("date", "")), *received, *stamp):
        for parse in (email.utils.parsedate_to_datetime, datetime.fromisoformat):
            with suppress(ValueError, OverflowError):
                time = parse(re.sub(r"([+-]\d{4}) (\d{4})$", r"\2 \1", text.strip()))
                return time if time.tzinfo else time.replace(tzinfo=UTC)
    return None


def _first_id(value: str) -> str:
    bracketed = re.search(r"<([^<>]+)>", value)
    return bracketed[1].replace(" ", "") if bracketed else value.strip("<> ").partition(" ")[0]


def _made_id(fields: dict[str, str], text: str) -> str:
    """From what the mail says, so that it is the same in the next export."""
    content = "\n".join([*(fields.get(name, "") for name in sorted(_IN_FIELDS)), text])
    return "mail-" + hashlib.sha256(content.encode(errors="replace")).hexdigest()[:16]


def _file_time(path: Path) -> datetime:
    with reading(path):
        return datetime.fromtimestamp(int(path.stat().st_mtime), UTC)
