"""A generated text with its trace: the choice behind each stretch of characters."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pcru_studio.engine.expansion.expander import Expansion
from pcru_studio.engine.expansion.matching import FORM
from pcru_studio.engine.expansion.space import Space
from pcru_studio.engine.expansion.words import Word, write
from pcru_studio.engine.forest.packed import Tree
from pcru_studio.engine.forest.pin import Place
from .choice_point import Context, DecisionMaker, Reason

Forced = Mapping[Place, str]
"""The text of the rule that must be chosen at each of some places in the derivation."""


class Option(NamedTuple):
    """A rule that was open at a choice point."""

    rule: int
    probability: float  # by the decision-maker, whichever mode chose


class Choice(NamedTuple):
    symbol: str
    rule: int
    options: tuple[Option, ...]  # the chosen rule and its rivals, in file order
    start: int  # the characters that the symbol became
    end: int
    parent: int | None  # an earlier choice
    position: int  # among its parent's nonterminals, or the input's
    record: int | None
    reasons: tuple[Reason, ...] = ()  # from a decision-maker that reads context


class Written(NamedTuple):
    """A terminal in the text."""

    start: int
    end: int
    choice: int | None  # None for a word that the input itself held


@dataclass(frozen=True)
class Realisation:
    """Plain data. Choices are in the order in which a leftmost derivation makes them."""

    text: str
    choices: tuple[Choice, ...] = ()
    words: tuple[Written, ...] = ()

    def place(self, choice: int) -> Place:
        """Where a choice stands in the derivation, for forcing it."""
        positions = []
        current: int | None = choice
        while current is not None:
            positions.append(self.choices[current].position)
            current = self.choices[current].parent
        return tuple(reversed(positions))


def text_of(space: Space, tree: Tree) -> str:
    words = [word for _, word in _events(space, tree) if isinstance(word, Word)]
    return write(words, space.matcher.grammar.output)[0]


def trace(expansion: Expansion, tree: Tree, decision_maker: DecisionMaker) -> Realisation:
    space, owners = expansion.space, expansion.form.owners
    words: list[Word] = []
    word_steps: list[int] = []
    bounds = [[0, 0] for _ in tree]  # in words
    links: list[tuple[int, int]] = [(0, 0)] * len(tree)  # parent and position
    children = [0] * len(tree)
    for step, event in _events(space, tree):
        if isinstance(event, Word):
            words.append(event)
            word_steps.append(step)
        elif event is None:
            bounds[step][1] = len(words)
        else:
            bounds[event][0] = len(words)
            links[event] = step, children[step]
            children[step] += 1
    text, spans = write(words, space.matcher.grammar.output)

    choices: list[Choice] = []  # the first step is the input, and no choice
    previous = FORM
    for step in range(1, len(tree)):
        label, (parent, position), (first, last) = tree[step][0], links[step], bounds[step]
        end = spans[last - 1][1] if last else 0
        record = choices[parent - 1].record if parent else owners[position] if owners else None
        node, rule = space.steps[label][0], space.rule(label)
        context = Context(record, space.rule(tree[parent][0]), previous)
        rules = decision_maker.rules(node, context)
        previous = rule if len(rules) > 1 else previous
        choices.append(
            Choice(
                symbol=expansion.name(label),
                rule=rule,
                options=tuple(Option(*o) for o in rules.items()),
                start=spans[first][0] if first < last else end,
                end=end,
                parent=parent - 1 if parent else None,
                position=position,
                record=record,
                reasons=decision_maker.reasons(node, context, rule),
            )
        )
    written = (Written(*s, at - 1 if at else None) for s, at in zip(spans, word_steps, strict=True))
    return Realisation(text, tuple(choices), tuple(written))


def _events(space: Space, tree: Tree) -> Iterator[tuple[int, Word | int | None]]:
    """From left to right, each step with one of its words, a child step, or None at its end."""
    open_steps = [(0, iter(space.template(tree[0][0])))]
    following = 1
    while open_steps:
        step, template = open_steps[-1]
        for word in template:
            if word is None:
                yield step, following
                open_steps.append((following, iter(space.template(tree[following][0]))))
                following += 1
                break
            yield step, word
        else:
            open_steps.pop()
            yield step, None
