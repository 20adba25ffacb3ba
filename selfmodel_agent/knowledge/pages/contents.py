"""The index page, which leads to every other."""

from collections.abc import Iterator, Sequence

from selfmodel_agent.knowledge.catalogue.topics import FOLDERS, PATTERNS, Topic
from selfmodel_agent.knowledge.pages.markdown import counted, link
from selfmodel_agent.knowledge.pages.page import Line, Page, archive_id
from selfmodel_agent.knowledge.pages.schema import SCHEMA, key, lay_out

INDEX = "index"

_OPENING = (
    "What your mail and chat say. Each statement ends with the id of its source. "
    "Add, change or delete any line: your edit stays, and outranks the messages."
)


def index_pages(topics: Sequence[Topic], owner: str) -> Iterator[Page]:
    """`topics` come busiest first. Those that do not fit are listed on further pages, by name."""
    yours = [("Priorities", "priorities.md"), ("Goals", "goals.md"), (PATTERNS.name, PATTERNS.path)]
    yours += [(topic.name, topic.path) for topic in topics if topic.key == owner]
    sections = {"You": [Line(key("you", path), f"- {link(name, path, '')}") for name, path in yours], "Archive": []}
    size = SCHEMA["archive"]["Pages"]
    for kind, folder in FOLDERS.items():
        heading = folder.title()
        listed = [topic for topic in topics if topic.kind == kind and topic.key != owner]
        sections[heading] = [_entry(topic, "") for topic in listed[: SCHEMA[INDEX][heading]]]
        rest = sorted(listed[SCHEMA[INDEX][heading] :], key=lambda topic: topic.path)
        for part, start in enumerate(range(0, len(rest), size), 1):
            title, path = f"More {folder} ({part})", f"archive/{folder}-{part}.md"
            sections["Archive"].append(Line(key("more", path), f"- {link(title, path, '')}"))
            back = Line(key("kind"), link("Index", "index.md", path))
            entries = [_entry(topic, path) for topic in rest[start : start + size]]
            yield lay_out("archive", Page(archive_id(INDEX, folder, part), title, path, (back,)), {"Pages": entries})
    yield lay_out(INDEX, Page(INDEX, "Index", "index.md", (Line(key("kind"), _OPENING),)), sections)


def _entry(topic: Topic, page: str) -> Line:
    return Line(key("page", topic.key), f"- {link(topic.name, topic.path, page)}: {counted(topic.weight, 'message')}")
