"""Where a grammar keeps its sentences, and which of a row's sentences it lacks."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expressions.evaluator import Evaluator
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Nonterminal, Repeat, Rule, flattened
from pcru_studio.engine.treebank.treebanker import Treebanker

T = TypeVar("T")


class SentencePlaces:
    def __init__(self, treebanker: Treebanker) -> None:
        self._treebanker, grammar = treebanker, treebanker.grammar
        self._grammar, self._evaluator = grammar, Evaluator(grammar)
        rests = (
            item.right
            for rule in grammar.rules
            if not rule.is_otherwise
            for item in flattened(rule.right)
            if isinstance(item, Repeat) and not item.source
        )
        self.later = next(filter(None, (_bare(right[0]) for right in rests if len(right) == 1)), "")

    def opening(self, row: Row) -> str:
        """The relation of a row's first sentence, or else that of later ones."""
        with suppress(PcruError):
            form = self._treebanker.forms.of_row(row)
            relation, seen = _bare(form.items[0]) if form.items else "", set()
            while relation and relation not in seen and form.tops:
                seen.add(relation)
                rules = [
                    self._grammar.rules[at] for at in self._grammar.relations.get(relation, ())
                ]
                rules = [rule for rule in rules if not rule.is_otherwise]
                if not all(map(_only_hands_on, rules)):
                    return relation
                conditions = ((r, r.guard.conditions if r.guard else ()) for r in rules)
                holding = (
                    r
                    for r, own in conditions
                    if all(self._evaluator.holds(c.expression, form.tops[0]) for c in own)
                )
                if (rule := next(holding, None)) is None:
                    return ""
                relation = _bare(rule.right[0])
        return self.later

    def lacking(self, row: Row, sentences: Sequence[T]) -> Sequence[T]:
        """A row's sentences, without those at its two ends that the grammar derives."""
        parse, relations = self._treebanker.parse(row), {self.later, self.opening(row)}
        spans = {(a, b) for _, goal, a, b in parse.uses if goal.relation in relations and a < b}
        first, last, start, end = 0, len(sentences), 0, len(parse.tokens)
        while ends := [b for a, b in spans if a == start]:
            first, start = first + 1, max(ends)
        while starts := [a for a, b in spans if b == end and a >= start]:
            last, end = last - 1, min(starts)
        return sentences[first : max(last, first + 1)]


def has_sentences(grammar: Grammar) -> bool:
    """Whether a grammar says its fields in sentences, as a draft does."""
    return bool(grammar.input and grammar.say)


def _bare(item: object) -> str:
    return item.relation if isinstance(item, Nonterminal) and not item.arguments else ""


def _only_hands_on(rule: Rule) -> bool:
    """Whether a rule begins with another relation or a `rest`, and has no sentence of its own."""
    if not rule.right or not isinstance(rule.right[0], Nonterminal | Repeat):
        return False
    has_rest = any(isinstance(item, Repeat) and not item.source for item in rule.right)
    return has_rest or all(isinstance(item, Nonterminal) for item in rule.right[:2])
