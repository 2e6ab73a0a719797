"""The pages of the manual, which ship with the product."""

import re
from pathlib import Path

from pcru_studio.engine.bundled import folder

PAGES = (
    *("tutorial", "window", "language", "functions", "training"),
    *("editor", "checks", "debugging", "coverage", "suggestions", "drafting"),
    *("publishing", "serving", "evaluation", "experts"),
    *("commands", "api", "files", "limits", "systems", "wind", "results", "architecture"),
)


def page(name: str) -> Path:
    return folder("docs") / f"{name}.md"


def title(name: str) -> str:
    return page(name).read_text("utf-8").partition("\n")[0].removeprefix("# ")


def anchor(heading: str) -> str:
    """What follows # in a link to a heading."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def search(words: str) -> list[str]:
    """The pages that hold some words, in any case."""
    return [name for name in PAGES if words.casefold() in page(name).read_text("utf-8").casefold()]
