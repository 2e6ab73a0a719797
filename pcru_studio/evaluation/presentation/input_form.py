"""An input as a form to fill in. It is plain data, so a window can edit it with no grammar."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import regex

MOST_PARTS = 40
NONE = "—"


class AnswerOption(NamedTuple):
    value: str
    label: str


@dataclass(frozen=True)
class Question:
    """One field. With `closed`, its options are all that it may hold."""

    name: str
    label: str
    options: tuple[AnswerOption, ...] = ()
    closed: bool = False
    numeric: bool = False
    hint: str = ""
    # For an argument in rule syntax, where any other answer is a string:
    verbatim: frozenset[str] = frozenset()  # the answers that are in that syntax already
    takes_numbers: bool = False

    def shown(self, value: str) -> str:
        return next((option.label for option in self.options if option.value == value), value)


@dataclass(frozen=True)
class FormPart:
    """A record or, where there is no reader, an item of the sentential form."""

    questions: tuple[Question, ...]
    values: Mapping[str, str]  # by field, even those that have no question
    head: str = ""  # an item's relation, or all of a terminal

    def value(self, name: str) -> str:
        return self.values.get(name, "")


class FormCell(NamedTuple):
    part: int
    name: str


@dataclass(frozen=True)
class InputForm:
    reader: str | None
    parts: tuple[FormPart, ...]
    repeats: bool = False  # parts may be added and removed
    noun: str = "Part"
    lists: frozenset[str] = frozenset()  # the fields whose items are shown with ; between them

    def title(self, part: int) -> str:
        return f"{self.noun} {part + 1}" if len(self.parts) > 1 else ""

    def with_value(self, cell: FormCell, value: str) -> "InputForm":
        parts = list(self.parts)
        part = parts[cell.part]
        parts[cell.part] = replace(part, values={**part.values, cell.name: value.strip()})
        return replace(self, parts=tuple(parts))

    def with_part(self) -> "InputForm":
        """Add a copy of the last part, so that the input still has a text."""
        return replace(self, parts=(*self.parts, self.parts[-1]))

    def without_part(self, part: int) -> "InputForm":
        return replace(self, parts=self.parts[:part] + self.parts[part + 1 :])

    def facts(self, cells: Iterable[FormCell] | None = None) -> list[str]:
        """The input in plain words, a line for each part, perhaps of only some `cells`."""
        wanted = None if cells is None else set(cells)
        lines = []
        for at, part in enumerate(self.parts):
            stated = [
                f"{question.label}: {shown}"
                for question in part.questions
                if (shown := question.shown(part.value(question.name))) not in ("", NONE)
                and (wanted is None or FormCell(at, question.name) in wanted)
            ]
            if stated:
                lines.append(". ".join(filter(None, (self.title(at), "; ".join(stated)))))
        return lines


def plain(name: str) -> str:
    """A field's name in plain words: `eatType` and `eat_type` are both "Eat type"."""
    words = regex.sub(r"(?<=\p{Ll})\p{Lu}(?=\p{Ll})", lambda at: f" {at[0].lower()}", name)
    words = " ".join(words.replace("_", " ").split()) or name
    return words[:1].upper() + words[1:]
