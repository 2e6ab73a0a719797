"""Rules that a program has made, laid out as an author would: grouped, wrapped and commented."""

from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import NamedTuple

WIDTH = 100
_LONGEST_EXAMPLE = 160


class Block(NamedTuple):
    comment: str
    rules: Sequence[tuple[str, str]]  # left and right sides
    title: str = ""  # of the section that it opens

    def lines(self) -> Iterator[str]:
        yield from ["", heading(self.title)] if self.title else []
        yield from ["", comment(self.comment)] if self.comment else [""]
        rights: dict[str, list[str]] = {}
        for left, right in dict.fromkeys(self.rules):
            rights.setdefault(left, []).append(right)
        for left, own in rights.items():
            yield from wrapped(left, own)


def wrapped(left: str, rights: Sequence[str]) -> Iterator[str]:
    line = f"{left} -> {rights[0]}"
    for right in rights[1:]:
        if len(line) + len(right) + 3 > WIDTH:
            yield line
            line = " "
        line += f" | {right}"
    yield line


def heading(title: str) -> str:
    return comment(f"---- {title} ----")


def comment(text: str) -> str:
    return f"# {' '.join(text.split())}"


def example(text: str) -> str:
    return f"“{shorten(text, _LONGEST_EXAMPLE, placeholder='…')}”"
