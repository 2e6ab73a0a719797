"""A line of the report's verdict."""

from typing import Literal, NamedTuple


class ReportFinding(NamedTuple):
    tone: Literal["good", "warning", "error"]
    text: str
    details: tuple[str, ...] = ()
