"""Drafting again: the corpus's usable sentences that an edited grammar lacks, as rules for it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pcru_studio.authoring.naming import FreshNames
from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.expressions.reading import fields_read
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.progress import Progress
from pcru_studio.engine.records.fields import column_key, field_key
from .analysis import analyse, field_called
from .candidates import FrameCandidates
from .choices import Choices, FieldUse
from .examples import read_examples
from .frames import Frame
from .plan import said_order
from .rule_syntax import RuleLine
from .rule_writer import RuleWriter
from .sentences import CorpusSentence
from .writer import last_resort, unsaid


class NewField(NamedTuple):
    """A field that the say line must gain."""

    syntax: str
    after: Sequence[str]  # the keys of the fields that texts say before it
    name: str


class NewSentence(NamedTuple):
    frame: Frame
    opens: bool
    rows: list[Row]  # that have it


class Redraft:
    """What a corpus shows, under the choices that a grammar's say line implies."""

    def __init__(self, grammar: Grammar, corpus: Corpus, progress: Progress) -> None:
        assert grammar.input
        reader, self._grammar = grammar.input.reader, grammar
        expressions = (each.expression for rule in grammar.rules for each in rule.computed)
        read = {r.key for each in expressions for r in fields_read(each, grammar.lets)}
        uses: dict[str, FieldUse] = {}
        for name in read_examples(corpus, reader, 0, progress).names:
            if self._is_said(name) or not read.isdisjoint(_keys(name)):
                uses[name] = "required" if self._is_said(name) else "optional"
        self.analysis = analyse(corpus, Choices(reader, uses=uses), progress)
        self._candidates = FrameCandidates(self.analysis)
        self._passages: defaultdict[int, list[int]] = defaultdict(list)  # by row
        for number, passage in enumerate(self.analysis.table.passages):
            self._passages[id(passage.example.row)].append(number)

    def field(self, name: str) -> str:
        return field_called(name, self.analysis.fields)

    def sentences_of(self, row: Row) -> list[CorpusSentence]:
        """There are none if the row is not in the sample that was analysed."""
        return [each for at in self._passages[id(row)] for each in self._candidates.by_passage[at]]

    def ranked(
        self, lacking: Sequence[Sequence[CorpusSentence]], field: str
    ) -> Iterator[NewSentence]:
        """The usable sentences among those that each of some rows lacks, the most needed first."""
        votes: defaultdict[object, float] = defaultdict(float)
        for own in lacking:
            for each in own:
                votes[each.likeness] += 1 / len(own) ** 2
        alike: defaultdict[object, list[CorpusSentence]] = defaultdict(list)
        for each in self._candidates.usable:
            if each.likeness in votes and (not field or field in each.fields):
                alike[each.likeness].append(each)
        passages, merit = self.analysis.table.passages, self._candidates.merit
        for key in sorted(alike, key=lambda k: (-votes[k], -len(alike[k]), -merit(alike[k][0]))):
            if frame := self._candidates.unfolded(first := alike[key][0]):
                yield NewSentence(
                    frame, first.opens, [passages[s.passage].example.row for s in alike[key]]
                )

    def rule(self, relation: str, frame: Frame) -> tuple[RuleLine, list[str]]:
        """A frame's rule, with the `let` lines that the grammar lacks for it."""
        writer = RuleWriter(self.analysis, FreshNames(self._grammar.relations))
        line = writer.frame(relation, frame)
        return line, [
            let for name, let in writer.lets.items() if field_key(name) not in self._grammar.lets
        ]

    def new_fields(
        self, names: Sequence[str], *, whatever_their_use: bool = False
    ) -> Iterator[NewField]:
        order = said_order(self.analysis)
        for name in names:
            if not self._is_said(name) and (name in order or whatever_their_use):
                before = order[: order.index(name)] if name in order else order
                yield NewField(
                    self.analysis.fields[name].syntax, [k for n in before for k in _keys(n)], name
                )

    def plain_rules(self, name: str, relation: str) -> list[RuleLine]:
        return last_resort(self.analysis, name, self.analysis.fields[name].label, relation)

    def silent_rules(self, name: str, relation: str) -> list[RuleLine]:
        return unsaid(self.analysis, name, relation)

    def _is_said(self, name: str) -> bool:
        return not self._grammar.say.keys().isdisjoint(_keys(name))


def _keys(name: str) -> tuple[str, str]:
    return field_key(name), column_key(name)
