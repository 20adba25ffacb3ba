"""From a file or folder of messages to documents, whatever mix of formats it holds."""

import logging
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmark.api import Document, InputError
from benchmark.inputs import reading
from corpora.messages import slack
from corpora.messages.mail import is_mbox, read_eml, read_mbox
from corpora.messages.markdown import read_note
from corpora.messages.threads import thread_mail

_MARKDOWN = (".md", ".markdown")
_MAY_BE_MBOX = ("", ".mbox", ".mbx")
_OTHER_MAIL = (".pst", ".ost", ".olm", ".msg", ".emlx")

log = logging.getLogger(__name__)


def read_messages(path: Path | str, *, skip: Callable[[Path], bool] = lambda _: False) -> Iterator[Document]:
    """The documents of an mbox, an .eml file, a Slack export, Markdown, or a folder of these, in the files' order.

    An id is the same in every export. Mail that is filed twice comes once.
    """
    path = Path(path).expanduser()
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    found = _read_folder(path, path, skip) if path.is_dir() else _read_file(path, path.name, named=True)
    is_empty = True
    for document in thread_mail(found):
        is_empty = False
        yield document
    if is_empty:
        raise InputError(f"{path} holds no messages. Give an mbox, .eml files, a Slack export or Markdown files.")


def _read_folder(folder: Path, root: Path, skip: Callable[[Path], bool], in_export: bool = False) -> Iterator[Document]:
    with reading(folder):
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    is_export = slack.is_export(folder)
    if is_export:
        yield from slack.read_folder(folder)
    elif any(slack.DAY_FILE.fullmatch(entry.name) for entry in entries) and not in_export:
        yield from slack.read_channel(folder)
    prefix = "".join(f"{part}/" for part in folder.relative_to(root).parts)
    for entry in entries:
        path = folder / entry.name
        if entry.name.startswith(".") or entry.name in ("__MACOSX", "node_modules") or skip(path):
            continue
        if entry.is_symlink() and (entry.is_dir() or not path.resolve().is_relative_to(root.resolve())):
            continue  # It could lead out of the folder, or round in a circle.
        if entry.is_dir():
            yield from _read_folder(path, root, skip, is_export)
        elif entry.is_file():
            yield from _read_file(path, prefix + entry.name, named=False)


def _read_file(path: Path, name: str, *, named: bool) -> Iterator[Document]:
    """A file that the user named is known by its content, whatever its suffix."""
    suffix = path.suffix.lower()
    if suffix in _MARKDOWN:
        yield read_note(path, name)
    elif suffix == ".eml":
        yield read_eml(path, name)
    elif suffix == ".zip":
        if not (yield from slack.read_zip(path)):
            log.warning("%s is not a Slack export, and was not read. Unpack it if it holds mail or notes.", path)
    elif suffix in _OTHER_MAIL:
        log.warning("%s was not read. Export the mail as mbox or .eml.", path)
    elif named or suffix in _MAY_BE_MBOX:
        with reading(path), path.open("rb") as file:
            head = file.read(300)
        if is_mbox(head):
            yield from read_mbox(path)
        elif suffix in (".mbox", ".mbx") and head.strip():
            raise InputError(f'{path}, line 1: this is not an mbox, which starts with a "From " line.')
