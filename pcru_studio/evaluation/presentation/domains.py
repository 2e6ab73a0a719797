"""What a domain may add to a presentation: a form of its own, and a picture of the input."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from pcru_studio.engine.extensions import extensions
from .input_form import InputForm

INKS = ("text", "muted", "border", "bar", "accent", "selection", "warning")
"""The colours that a picture may use, by their names in the window's theme."""

Inks = Mapping[str, str]  # a colour for each of them


class DerivedField(NamedTuple):
    """A field that a reader works out, and that no question of the form asks for."""

    questions: tuple[str, ...]  # those whose answers give it
    is_change: bool = False  # it compares them with those of the part before


@dataclass(frozen=True)
class ReaderForm:
    """A reader's own form, where its fields are not what a person would fill in."""

    reader: str
    build: Callable[[str], InputForm]  # from an input, which may be empty
    write: Callable[[InputForm], str]  # back to an input
    derived: Mapping[str, DerivedField]


class Picture(Protocol):
    title: str

    def describe(self) -> str:
        """The picture in words, for a screen reader."""

    def svg(
        self, width: float, height: float, size: float, inks: Inks, lit: Collection[int] = ()
    ) -> str:
        """Draw it with letters `size` high, highlighting the form's parts that are `lit`."""


def reader_form(reader: str | None) -> ReaderForm | None:
    return next((form for form in extensions("form") if form.reader == reader), None)


def picture_of(form: InputForm) -> Picture | None:
    """A picture from the first domain that knows this kind of input."""
    return next(filter(None, (draw(form) for draw in extensions("picture"))), None)
