"""A corpus: rows of an input, a text and any other columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Row:
    """One text with its input. Either may be empty."""

    text: str = ""
    input: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    line: int = 0  # where the row starts in its file, for messages


@dataclass(frozen=True)
class Corpus:
    rows: tuple[Row, ...]
    columns: tuple[str, ...] = ()  # those beside the input and the text, as the header spells them
