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
    # The names of the input and text columns, either of which a grammar may read as a field.
    headers: tuple[str, str] = field(default=("", ""), compare=False, repr=False)

    @property
    def shown_input(self) -> str:
        """The input or, where the cells are the data, those that are filled in."""
        return self.input or ", ".join(f"{n}={cell}" for n, cell in self.columns.items() if cell)


@dataclass(frozen=True)
class Corpus:
    rows: tuple[Row, ...]
    columns: tuple[str, ...] = ()  # those beside the input and the text, as the header spells them
    name: str = "the corpus"  # its file, for messages
    input_column: str | None = None  # as the header spells it; None where the file has none
    text_column: str | None = None
    notes: tuple[str, ...] = ()  # what was guessed or left out in reading, for the user to see

    @property
    def header(self) -> tuple[str, ...]:
        return (*filter(None, self.row_headers), *self.columns)

    @property
    def row_headers(self) -> tuple[str, str]:
        return self.input_column or "", self.text_column or ""
