"""HTML mail as text. Quotes keep their `>`, so that a memory can tell them from new words."""

import re

from bs4 import BeautifulSoup
from markdownify import MarkdownConverter

_CONVERTER = MarkdownConverter(
    strip=["img", "b", "strong", "i", "em"],
    escape_asterisks=False,
    escape_underscores=False,
    heading_style="atx",
    bullets="-",
)


def html_to_text(html: str) -> str:
    page = BeautifulSoup(f"<div>{html}</div>", "html.parser")
    for unseen in page.find_all(["title", "style", "script"]):
        unseen.decompose()
    # In mail a table is nearly always layout, which as a Markdown table would be more bars than words.
    for tag in page.find_all(["table", "tr", "td", "th"]):
        if tag.name in ("td", "th"):
            tag.append(" ")
        tag.name = "span" if tag.name in ("td", "th") else "div"
    try:
        text = _CONVERTER.convert_soup(page)
    except RecursionError:  # Hundreds of tags that were never closed.
        text = page.get_text("\n")
    lines = (line.rstrip() for line in text.replace("\xa0", " ").split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
