"""A generated text with its trace: the choice behind each stretch of characters."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pcru_studio.engine.expansion.compiled import FORM
from pcru_studio.engine.expansion.data_rules import DataRule
from pcru_studio.engine.expansion.expander import Expansion
from pcru_studio.engine.expansion.failure import FailedRule, closed_rules
from pcru_studio.engine.expansion.space import Space
from pcru_studio.engine.forest.packed import Tree
from pcru_studio.engine.forest.pin import Place
from pcru_studio.engine.grammar.terms import Repeat, Terminal
from pcru_studio.engine.writing.words import Word, text_from, write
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
    step: int = 0  # among `Realisation.steps`
    depth: int = 0  # how many lists lie around it
    closed: tuple[FailedRule, ...] = ()  # rules that their conditions kept out, if asked for


class Written(NamedTuple):
    """A terminal in the text."""

    start: int
    end: int
    choice: int | None  # None for a word that the input itself held


class WordSource(NamedTuple):
    """Where a word comes from."""

    terminal: Terminal | None  # None for what joins a list
    repeats: tuple[Repeat, ...]  # those around it in its own rule, the outermost first


@dataclass(frozen=True)
class Realisation:
    """Plain data. Choices are in the order in which a leftmost derivation makes them."""

    text: str
    choices: tuple[Choice, ...] = ()
    words: tuple[Written, ...] = ()
    sources: tuple[WordSource, ...] = ()  # one for each word
    steps: tuple[tuple[int, int], ...] = ()  # of the forest's tree: each one's parent and position

    def place(self, choice: int) -> Place:
        """Where a choice stands in the derivation, for forcing it."""
        positions, step = [], self.choices[choice].step
        while step:
            step, position = self.steps[step]
            positions.append(position)
        return tuple(reversed(positions))


def text_of(space: Space, tree: Tree) -> str:
    grammar, labels = space.matcher.grammar, (label for label, _ in tree)
    words: list[Word] = []
    unfinished = [iter(space.template(next(labels)))]
    while unfinished:
        for word in unfinished[-1]:
            if word is None:
                unfinished.append(iter(space.template(next(labels))))
                break
            words.append(word)
        else:
            unfinished.pop()
    return text_from(words, grammar.output, grammar.language)


def trace(
    expansion: Expansion, tree: Tree, decision_maker: DecisionMaker, *, with_closed: bool = False
) -> Realisation:
    space, owners, grammar = expansion.space, expansion.form.owners, expansion.space.matcher.grammar
    # The derivation as the author's rules make it, in which each rule is one step.
    places = [
        at for at, (x, _) in enumerate(tree) if x not in space.parts or not space.parts[x].resumes
    ]
    labels = [space.whole(tree[at][0]) for at in places]
    words: list[Word] = []
    word_steps: list[int] = []
    bounds = [[0, 0] for _ in labels]  # in words
    links: list[tuple[int, int]] = [(0, 0)] * len(labels)  # parent and position
    children = [0] * len(labels)
    for step, event in _events(space, labels):
        if isinstance(event, Word):
            words.append(event)
            word_steps.append(step)
        elif event is None:
            bounds[step][1] = len(words)
        else:
            bounds[event][0] = len(words)
            links[event] = step, children[step]
            children[step] += 1
    text, spans = write(words, grammar.output, grammar.language)

    choices: list[Choice] = []
    # For each step, its choice or, inside a repeat, that of the rule around it. The input has none.
    chosen: list[int | None] = [None]
    repeats: list[tuple[Repeat, ...]] = [()]
    previous = FORM
    for step in range(1, len(labels)):
        label, (parent, position), (first, last) = tree[places[step]][0], links[step], bounds[step]
        (node, compiled, _), above = space.steps[label], space.steps[labels[parent]][1]
        if compiled.hidden:
            is_new = compiled.repeat and compiled.repeat is not above.repeat
            chosen.append(chosen[parent])
            repeats.append(
                (*repeats[parent], compiled.repeat)
                if is_new and compiled.repeat
                else repeats[parent]
            )
            continue
        end, caller = spans[last - 1][1] if last else 0, chosen[parent]
        if caller is None:
            record = owners[position] if owners else None
            depth = expansion.form.scopes[position].depth if expansion.form.scopes else 0
        else:
            record = choices[caller].record
            depth = choices[caller].depth + sum(bool(each.source) for each in repeats[parent])
        context = Context(record, above.index, previous)
        rules = decision_maker.rules(node, context)
        previous = compiled.index if len(rules) > 1 else previous
        chosen.append(len(choices))
        repeats.append(())
        choices.append(
            Choice(
                symbol=expansion.name(label),
                rule=compiled.index,
                options=tuple(Option(*o) for o in rules.items()),
                start=spans[first][0] if first < last else end,
                end=end,
                parent=caller,
                position=above.calls[position] if isinstance(above, DataRule) else position,
                record=record,
                reasons=decision_maker.reasons(node, context, compiled.index),
                step=places[step],
                depth=depth,
                closed=closed_rules(space, node) if with_closed else (),
            )
        )
    written = (Written(*span, chosen[at]) for span, at in zip(spans, word_steps, strict=True))
    terminals = {step: _terminals(space, labels[step]) for step in set(word_steps)}
    sources = (WordSource(next(terminals[at]), repeats[at]) for at in word_steps)
    return Realisation(text, tuple(choices), tuple(written), tuple(sources), _links(tree))


def _terminals(space: Space, label: int) -> Iterator[Terminal | None]:
    _, compiled, pool = space.steps[label]
    return (terminal for terminal, word in compiled.placed_template(pool) if word)


def _links(tree: Tree) -> tuple[tuple[int, int], ...]:
    links, pending = [], [(0, 0)]
    for step, (_, tails) in enumerate(tree):
        links.append(pending.pop())
        pending += ((step, position) for position in reversed(range(len(tails))))
    return tuple(links)


def _events(space: Space, labels: Sequence[int]) -> Iterator[tuple[int, Word | int | None]]:
    """From left to right, each step with one of its words, a child step, or None at its end."""
    open_steps = [(0, iter(space.template(labels[0])))]
    following = 1
    while open_steps:
        step, template = open_steps[-1]
        for word in template:
            if word is None:
                yield step, following
                open_steps.append((following, iter(space.template(labels[following]))))
                following += 1
                break
            yield step, word
        else:
            open_steps.pop()
            yield step, None
