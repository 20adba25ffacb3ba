"""What only a whole mailbox shows about an email: its thread's root, and whether it came before."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace

from benchmark.api import Document


def thread_mail(documents: Iterable[Document]) -> Iterator[Document]:
    """Drop second copies, and give each reply the root that its parent knows. Other documents pass unchanged."""
    roots: dict[str, str] = {}
    seen: set[tuple[str, str]] = set()
    for document in documents:
        if document.source != "email" or document.original:
            yield document
            continue
        content = "\n".join([document.title, *(message.text for message in document.messages)])
        digest = hashlib.sha256(content.encode(errors="replace")).hexdigest()[:12]
        if (document.id, digest) in seen:
            continue
        seen.add((document.id, digest))
        # Some senders put one Message-ID on different mails.
        id = f"{document.id}#{digest}" if document.id in roots else document.id
        roots[id] = roots.get(document.thread, document.thread)
        yield replace(document, id=id, thread=roots[id])
