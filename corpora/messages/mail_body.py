"""The words of an email, out of its MIME parts."""

import codecs
import re
from collections.abc import Iterator
from email.message import Message as Mime

from benchmark.inputs import MAX_DOCUMENT, check_size


def body_text(mime: Mime, where: str) -> str:
    """Every inline part, in order. Of alternatives, the plain one."""
    kind = mime.get_content_type()
    if kind == "message/rfc822" and mime.is_multipart():
        return "\n\n".join(_forwarded(inner, where) for inner in _parts(mime))
    if mime.is_multipart():
        parts = _parts(mime)
        if kind == "multipart/alternative":
            parts.sort(key=lambda part: part.get_content_type() != "text/plain")
            return next(filter(None, (body_text(part, where) for part in parts)), "")
        return "\n\n".join(filter(None, (body_text(part, where) for part in parts)))
    is_text = kind in ("text/plain", "text/html") or kind.startswith("multipart/")  # One whose boundary is missing.
    if not is_text or mime.get_content_disposition() == "attachment":
        return ""
    text = _decoded(mime, where)
    if kind == "text/html":
        from corpora.messages.html_text import html_to_text

        return html_to_text(text)
    if str(mime.get_param("format", "")).lower() == "flowed":
        joint = "" if str(mime.get_param("delsp", "")).lower() == "yes" else " "
        text = re.sub(r"(?<!^--) \n(?=[^>\n])", joint, text, flags=re.MULTILINE)
    return text.strip("\n").rstrip()


def attachment_names(mime: Mime) -> Iterator[str]:
    """Inline images are left out: they are mostly logos."""
    for part in mime.walk():
        name = part.get_filename()
        if name and (part.get_content_disposition() == "attachment" or part.get_content_maintype() != "image"):
            yield " ".join(name.split())


def _parts(mime: Mime) -> list[Mime]:
    return [part for part in mime.get_payload() if isinstance(part, Mime)]


def _forwarded(mime: Mime, where: str) -> str:
    """As a mail client shows a forward, so that its words are not taken for the sender's own."""
    from email.policy import default

    headers = (
        f"{name}: {default.header_factory('text', ' '.join(str(mime[name]).split()))}\n"
        for name in ("From", "Date", "Subject", "To")
        if name in mime
    )
    return f"---------- Forwarded message ----------\n{''.join(headers)}\n{body_text(mime, where)}"


def _decoded(mime: Mime, where: str) -> str:
    payload = mime.get_payload(decode=True)
    if not isinstance(payload, bytes):
        return ""
    check_size(len(payload), MAX_DOCUMENT, f"{where}: the text of this email")
    try:
        charset = codecs.lookup(mime.get_content_charset("utf-8")).name
        text = payload.decode({"ascii": "utf-8", "iso8859-1": "cp1252"}.get(charset, charset), errors="replace")
    except LookupError, ValueError:  # Such as "unknown-8bit". One odd mail must not stop a whole mailbox.
        text = payload.decode(errors="replace")
    return text.replace("\r\n", "\n")
