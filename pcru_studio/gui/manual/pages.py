"""The pages of the manual, which ship with the product."""

import re
from pathlib import Path

from pcru_studio.engine.bundled import folder

PAGES = (
    *("tutorial", "window", "language", "functions", "training"),
    *("editor", "checks", "debugging", "coverage", "suggestions", "drafting"),
    *("evaluation", "publishing", "serving", "experts"),
    *("commands", "api", "files", "limits", "systems", "wind", "results", "architecture"),
)
SAVE = "save"  # the scheme of a link that saves one of a page's files
_FILE = re.compile(r"^```\w+ (\S+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def page(name: str) -> Path:
    return folder("docs") / f"{name}.md"


def title(name: str) -> str:
    return page(name).read_text("utf-8").partition("\n")[0].removeprefix("# ")


def files(name: str) -> dict[str, str]:
    """The page's examples that are whole files, by the names on their fences."""
    return dict(_FILE.findall(page(name).read_text("utf-8")))


def markdown(name: str) -> str:
    """The page, with a link above each of its files that saves it."""
    return _FILE.sub(rf"[Save as \1…]({SAVE}:\1)\n\n\g<0>", page(name).read_text("utf-8"))


def anchor(heading: str) -> str:
    """What follows # in a link to a heading."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def search(words: str) -> list[str]:
    """The pages that hold some words, in any case."""
    return [name for name in PAGES if words.casefold() in page(name).read_text("utf-8").casefold()]
