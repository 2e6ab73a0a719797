"""A chosen tree as the author's rules make it, with the words that each rule writes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pcru_studio.engine.expansion.compiled import FORM, CompiledRule, Values
from pcru_studio.engine.expansion.expander import Expansion
from pcru_studio.engine.expansion.space import Space
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.forest.packed import Edge, Tree
from pcru_studio.engine.grammar.terms import Terminal
from pcru_studio.engine.writing.words import Word, write


@dataclass(slots=True, eq=False)
class AppliedRule:
    """One use of a rule, of a repeat's hidden rule, or of the input."""

    compiled: CompiledRule
    pool: Values
    scope: RecordScope | None  # None if neither it nor a rule above it reads a record
    parent: "AppliedRule | None"
    open_steps: Sequence[Edge]  # at its choice, itself among them
    space: Space
    first: int  # among the words
    last: int = 0
    children: list["AppliedRule"] = field(default_factory=list)

    @property
    def is_authors(self) -> bool:
        return not self.compiled.hidden and self.compiled.index != FORM

    @property
    def rivals(self) -> set[int]:
        """The other rules that could have been chosen."""
        return {self.space.rule(label) for label, _ in self.open_steps} - {self.compiled.index}

    def upwards(self) -> Iterator["AppliedRule"]:
        """Itself, and then each one above it."""
        step: AppliedRule | None = self
        while step:
            yield step
            step = step.parent


class Derivation:
    def __init__(self, expansion: Expansion, tree: Tree) -> None:
        space = expansion.space
        self.form, self.grammar = expansion.form, space.matcher.grammar
        self.steps: list[AppliedRule] = []  # each before those below it
        self.words: list[Word] = []
        self.terminals: list[Terminal | None] = []  # of each word; None for what joins a list
        self.holders: list[AppliedRule] = []  # of each word
        labels = (x for x, _ in tree if x not in space.parts or not space.parts[x].resumes)

        def begin(
            parent: AppliedRule | None,
        ) -> tuple[AppliedRule, Iterator[tuple[Terminal | None, Word | None]]]:
            label = next(labels)
            node, compiled, pool = space.steps[space.whole(label)]
            scope = space.symbols[node][2] or (parent.scope if parent else None)
            edges, first = space.edges[space.steps[label][0]], len(self.words)
            self.steps.append(AppliedRule(compiled, pool, scope, parent, edges, space, first))
            if parent:
                parent.children.append(self.steps[-1])
            return self.steps[-1], iter(compiled.placed_template(pool))

        unfinished = [begin(None)]
        while unfinished:
            step, template = unfinished[-1]
            for terminal, word in template:
                if word is None:
                    unfinished.append(begin(step))
                    break
                self.words.append(word)
                self.terminals.append(terminal)
                self.holders.append(step)
            else:
                step.last = len(self.words)
                unfinished.pop()

    def written(self) -> tuple[str, list[tuple[int, int]]]:
        """The text, and each word's span in it."""
        return write(self.words, self.grammar.output, self.grammar.language)
