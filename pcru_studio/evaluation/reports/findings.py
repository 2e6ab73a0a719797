"""One line of a verdict on a generator."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    tone: Literal["good", "warning", "error"]
    text: str
    details: tuple[str, ...] = ()
