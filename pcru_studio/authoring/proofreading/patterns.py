"""Generating for many rows, and grouping the sentences by their patterns."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pcru_studio.engine.corpus.groups import input_key
from pcru_studio.engine.corpus.markup import Markup, markup_of
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.garbage_collection import seldom_collected
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.progress import Progress, no_progress
from .flags import FLAGS, RAW_LIST, RawLists
from .reading import ReadSentence, ReadText, TextReader

_MOST_READ = 2_000
_MOST_REMEMBERED = 10_000  # inputs, for the rows that share one


def _rows() -> "array[int]":
    return array("I")


class PatternExample(NamedTuple):
    row: int
    sentence: str


@dataclass(eq=False)
class Pattern:
    """The sentences that have one wording, once their values are taken out."""

    text: str
    first: PatternExample
    shortest: PatternExample
    longest: PatternExample
    rows: "array[int]" = field(default_factory=_rows)  # in order, each once
    flagged: dict[str, PatternExample] = field(default_factory=dict)  # the first with each flag
    unsaid: dict[str, None] = field(default_factory=dict)  # fields that its texts pass over

    @property
    def flags(self) -> list[str]:
        return [flag for flag in FLAGS if flag in self.flagged]

    @property
    def examples(self) -> list[PatternExample]:
        """The sentences most worth reading, since values of another shape show other faults."""
        found = [*self.flagged.values(), self.first, self.longest, self.shortest]
        return list({each.sentence: each for each in found}.values())

    def add(self, other: "Pattern") -> None:
        self.rows += other.rows
        self.flagged = other.flagged | self.flagged
        self.unsaid |= other.unsaid
        self.consider(other.shortest)
        self.consider(other.longest)

    def consider(self, example: PatternExample) -> None:
        if len(example.sentence) < len(self.shortest.sentence):
            self.shortest = example
        elif len(example.sentence) > len(self.longest.sentence):
            self.longest = example


@dataclass(eq=False)
class Proofreading:
    texts: list[str] = field(default_factory=list)  # one for each row; empty where there is none
    problems: dict[int, str] = field(default_factory=dict)  # why a row has none
    by_text: dict[str, Pattern] = field(default_factory=dict)
    flagged: dict[str, "array[int]"] = field(default_factory=dict)  # the rows with each flag
    unread: dict[str, None] = field(default_factory=dict)  # fields that no rule looks at
    markup: Markup = ""  # of the texts
    kept: list[bytes] = field(default_factory=list)  # by its caller, for the next proofreading

    @cached_property
    def patterns(self) -> list[Pattern]:
        """The commonest first."""
        return sorted(self.by_text.values(), key=lambda pattern: -len(pattern.rows))

    def rows_to_read(self, pattern: Pattern) -> list[int]:
        """A pattern's examples and then more of its rows, one for each different text."""
        firsts: dict[str, int] = {}
        for row in (*(each.row for each in pattern.examples), *pattern.rows[:_MOST_READ]):
            firsts.setdefault(self.texts[row], row)
        return list(firsts.values())


def joined(parts: Iterable[Proofreading]) -> Proofreading:
    """One proofreading from those of consecutive rows, which it uses up."""
    whole = Proofreading()
    for part in parts:
        whole.texts += part.texts
        whole.kept += part.kept
        whole.problems |= part.problems
        whole.unread |= part.unread
        whole.markup = part.markup
        for flag, rows in part.flagged.items():
            whole.flagged.setdefault(flag, _rows()).extend(rows)
        for text, pattern in part.by_text.items():
            if whole.by_text.setdefault(text, pattern) is not pattern:
                whole.by_text[text].add(pattern)
    return whole


@seldom_collected()
def proofread(
    model: Model,
    rows: Sequence[Row],
    mode: str = "greedy",
    seed: int = 0,
    progress: Progress = no_progress,
    first: int = 0,
    reader: TextReader | None = None,
) -> Proofreading:
    """The text of each row, and the patterns among them. The rows are numbered from `first`."""
    found, grammar = Proofreading(markup=markup_of(model.grammar.output)), model.grammar
    reader, lists = reader or TextReader(model, mode, seed), RawLists(grammar.language)
    known: dict[Hashable, ReadText] = {}
    read: list[tuple[int, Sequence[ReadSentence]]] = []
    suspects: set[tuple[str, str]] = set()  # values that may be raw lists, with their names
    for number, row in enumerate(rows, first):
        progress(number - first, len(rows))
        if len(known) > _MOST_REMEMBERED:
            known.clear()
        if (text := known.get(key := input_key(row, grammar.input))) is None:
            text = known[key] = reader.read(row, number, key)
            values = (value for sentence in text.sentences for value in sentence.values)
            suspects.update(value for value in values if lists.note(*value))
            found.unread.update(dict.fromkeys(text.unread))
        found.texts.append(text.text)
        if text.problem:
            found.problems[number] = text.problem
        read.append((number, text.sentences))
    raw = {value for value in suspects if lists.is_raw(*value)}
    flagged: defaultdict[str, array[int]] = defaultdict(_rows)
    for number, sentences in read:
        own = set[str]()
        for sentence in sentences:
            is_raw = not raw.isdisjoint(sentence.values)
            own.update(flags := [*sentence.flags, *[RAW_LIST] * is_raw])
            _count(found.by_text, number, sentence, flags)
        for flag in own:
            flagged[flag].append(number)
    found.flagged = dict(flagged)
    return found


def _count(
    patterns: dict[str, Pattern], row: int, read: ReadSentence, flags: Sequence[str]
) -> None:
    example = PatternExample(row, read.sentence)
    if (pattern := patterns.get(read.pattern)) is None:
        pattern = patterns[read.pattern] = Pattern(read.pattern, example, example, example)
    if not pattern.rows or pattern.rows[-1] != row:
        pattern.rows.append(row)
    pattern.consider(example)
    pattern.unsaid.update(dict.fromkeys(read.unsaid))
    for flag in flags:
        pattern.flagged.setdefault(flag, example)
