"""The derivations of one text."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pcru_studio.engine.corpus.tokens import Token
from pcru_studio.engine.expansion.compiled import FORM
from pcru_studio.engine.forest.inside_outside import expected_counts
from pcru_studio.engine.forest.packed import Forest, Tree
from pcru_studio.engine.forest.rank import tree_at
from .chart import RuleUse
from .kept import InputRules, Trace

ParseStatus = Literal["full", "partial", "none"]
STATUS_NAMES: Mapping[str, str] = {
    "full": "Fully covered",
    "partial": "Partly covered",
    "none": "Not covered",
}


class Constituent(NamedTuple):
    """A node of a derivation. Its tokens that no child covers are the rule's own words."""

    symbol: str  # in rule syntax, with _ for an unbound argument
    relation: str
    rule: int
    start: int  # in tokens
    end: int
    parent: int | None  # an earlier constituent, or None at the top


@dataclass(frozen=True, slots=True)
class Summary:
    """What is kept of a row, as plain data. Its forest is rebuilt on demand."""

    status: ParseStatus
    derivations: int  # full ones
    tokens: int
    covered: int
    counts: Mapping[int, float]  # by rule: each use in each of the n trees adds 1/n
    problem: str = ""  # why the row could not be parsed at all
    words: str = ""  # the tokens that were tried, as `searchable` writes them
    retokenised: bool = False  # whether it parsed only once its text was split another way
    rules: InputRules | None = field(default=None, compare=False, repr=False)
    trace: Trace | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, repr=False)
class Parse:
    """All the full derivations of a text or, if there is none, its maximal partial ones."""

    status: ParseStatus
    tokens: Sequence[Token]
    covered: int = 0  # how many tokens each tree covers
    problem: str = ""
    forest: Forest | None = None
    inside: Mapping[int, int] = field(default_factory=dict)  # trees under each node
    uses: Sequence[RuleUse] = ()
    words: str = ""
    retokenised: bool = False
    is_arbitrary: bool = False  # one goal stands for others that have the same rule and tokens

    def __repr__(self) -> str:
        return f"<Parse: {self.status}, {self.trees} trees>"

    @property
    def trees(self) -> int:
        """How many derivations there are, full or partial."""
        return self.inside[self.forest.root] if self.forest else 0

    @property
    def derivations(self) -> int:
        """How many full derivations there are."""
        return self.trees if self.status == "full" else 0

    def tree(self, rank: int = 0) -> list[Constituent]:
        """The derivation at a rank from 0, each constituent before its children."""
        if self.forest is None:
            raise IndexError("the text has no derivation")
        return self.constituents(tree_at(self.forest, self.inside, rank))

    def constituents(self, tree: Tree) -> list[Constituent]:
        constituents: list[Constituent] = []
        parents: list[int | None] = [None]  # of the edges to come, the next one last
        for label, tails in tree:
            parent = parents.pop()
            if label >= 0 and self.uses[label][0] != FORM:
                rule, goal, start, end = self.uses[label]
                constituents.append(Constituent(str(goal), goal.relation, rule, start, end, parent))
                parent = len(constituents) - 1
            parents += [parent] * len(tails)
        return constituents

    def summary(self) -> Summary:
        counts: defaultdict[int, float] = defaultdict(float)
        if self.forest:
            for label, count in expected_counts(self.forest, self.inside).items():
                counts[self.uses[label][0]] += count
            counts.pop(FORM, None)
        return Summary(
            self.status,
            self.derivations,
            len(self.tokens),
            self.covered,
            dict(counts),
            self.problem,
            self.words,
            self.retokenised,
        )


def searchable(keys: Iterable[str]) -> str:
    """Tokens as one string, in which a phrase can be found by substring search."""
    return f" {' '.join(keys)} "
