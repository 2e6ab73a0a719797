"""One row with one of its derivations, what tells that from the others, and why it falls short."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import exp
from typing import Literal, NamedTuple

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.treebank import ambiguity
from pcru_studio.engine.treebank.data_misses import data_misses
from pcru_studio.engine.treebank.diagnosis import END, Cause, Diagnoser
from pcru_studio.engine.treebank.parse import Constituent, Parse
from pcru_studio.engine.treebank.printable import Printable
from pcru_studio.engine.treebank.treebanker import Treebanker
from pcru_studio.engine.treebank.vocabulary import UnboundPlaceholder
from .checking import GrammarFiles
from .generation import generator
from .steps import Stretch
from .training import ModelFile
from .treebanking import treebanker

_MOST_MISSES = 12
_NodeKind = Literal["symbol", "word", "uncovered"]


class RuleSpan(NamedTuple):
    """A constituent: a rule, and the span of tokens that it derives."""

    rule: str
    start: int
    end: int


@dataclass(frozen=True)
class DerivationFilter:
    """Which of a row's derivations are paged through, and in what order."""

    by_probability: bool = False
    accepted: tuple[RuleSpan, ...] = ()
    rejected: tuple[RuleSpan, ...] = ()

    def cleared(self) -> "DerivationFilter":
        return DerivationFilter(self.by_probability)

    def with_decision(self, rule_span: RuleSpan, accept: bool) -> "DerivationFilter":
        if accept:
            return replace(self, accepted=(*self.accepted, rule_span))
        return replace(self, rejected=(*self.rejected, rule_span))


UNFILTERED = DerivationFilter()


class FilterQuestion(NamedTuple):
    """A constituent that only some of the derivations have."""

    rule_span: RuleSpan
    words: str
    trees: int


@dataclass(frozen=True)
class ParseFailure:
    cause: Cause
    stop: Stretch | None  # the first token that no derivation reaches; None at the end of the text
    expected: tuple[str, ...]
    unknown: tuple[str, ...]
    misses: tuple[tuple[str, str], ...]  # rules that have the words, each with what keeps it out
    input_problem: str  # why the input has no text at all
    unsaid: tuple[str, ...] = ()  # the `say` fields that the text leaves out
    other_data: str = ""  # from which the whole text derives


@dataclass(frozen=True)
class TreeNode:
    """A constituent or a word. Nodes come in preorder, and the parent of a root is -1."""

    kind: _NodeKind
    name: str
    label: str  # with its arguments
    parent: int
    stretch: Stretch | None  # None for a constituent that has no words
    rule: str | None = None
    rule_span: RuleSpan | None = None  # of a constituent
    differs: bool = False  # the neighbouring derivation lacks it

    @property
    def arguments(self) -> str:
        return self.label[self.label.find("(") :] if self.rule and "(" in self.label else ""


@dataclass(frozen=True)
class Sentence:
    """A row with one of its derivations, full or partial."""

    text: str
    status: str
    trees: int
    rank: int
    problem: str
    form: str  # what it was parsed against; empty for raw text
    nodes: tuple[TreeNode, ...]
    all_trees: int  # before filtering
    probability: float | None = None  # of this derivation, if they are ordered by probability
    questions: tuple[FilterQuestion, ...] = ()
    failure: ParseFailure | None = None  # of a row with no full derivation

    @property
    def words(self) -> list[TreeNode]:
        return [node for node in self.nodes if node.kind != "symbol"]

    @property
    def tokens(self) -> list[Stretch]:
        return [word.stretch for word in self.words if word.stretch]

    @property
    def covered(self) -> list[bool]:
        return [word.kind == "word" for word in self.words]

    def node_over(self, word: int) -> int:
        """The constituent whose rule gave a word or, with none, the word's own node."""
        return self.constituent([n for n, node in enumerate(self.nodes) if not node.rule][word])

    def constituent(self, number: int) -> int:
        node = self.nodes[number]
        return number if node.rule or node.parent < 0 else node.parent


def parse(
    files: GrammarFiles,
    row: Row,
    raw: bool,
    rank: int,
    derivation_filter: DerivationFilter,
    file: ModelFile | None,
) -> Sentence:
    parser = treebanker(files)
    grammar, whole = parser.grammar, parser.parse(row, raw=raw)
    parsed = _filtered(grammar, whole, derivation_filter)
    rank = max(0, min(rank, parsed.trees - 1))
    form = ""
    if parser.is_bound(row, raw):
        with suppress(PcruError):  # the parse has the same problem, and reports it
            form = str(parser.forms.of_row(row))
    tree_at, probability = parsed.tree, None
    if derivation_filter.by_probability and parsed.trees:
        model = generator(files, file).rule_model or Model(grammar)
        weights = model.counts.probabilities(range(len(grammar.rules)))
        ordered = ambiguity.ByProbability(parser, parsed, weights)
        rank = min(rank, ambiguity.MAX_RANK - 1)
        tree_at, probability = lambda rank=0: ordered.tree(rank)[0], exp(ordered.tree(rank)[1])
    tree = tree_at(rank) if parsed.trees else []
    neighbour = tree_at(abs(rank - 1)) if parsed.trees > 1 else tree
    return Sentence(
        row.text,
        parsed.status,
        parsed.trees,
        rank,
        parsed.problem,
        form,
        tuple(_nodes(grammar, parsed, tree, set(ambiguity.differences(tree, neighbour)))),
        whole.trees,
        probability,
        tuple(_questions(grammar, row.text, parsed)),
        None if parsed.status == "full" or parsed.problem else _failure(parser, row, raw),
    )


def _filtered(grammar: Grammar, parsed: Parse, derivation_filter: DerivationFilter) -> Parse:
    """Apply a filter, unless an edit to the grammar has left no derivation that passes it."""
    numbers = {rule.text: at for at, rule in reversed([*enumerate(grammar.rules)])}
    accepted, rejected = (
        [ambiguity.Bracket(numbers[rule], *span) for rule, *span in pieces if rule in numbers]
        for pieces in (derivation_filter.accepted, derivation_filter.rejected)
    )
    fewer = ambiguity.narrowed(parsed, accepted, rejected)
    return fewer if fewer.trees else parsed


def _questions(grammar: Grammar, text: str, parsed: Parse) -> Iterator[FilterQuestion]:
    for (rule, start, end), _, trees in ambiguity.discriminants(parsed):
        words = text[parsed.tokens[start].start : parsed.tokens[end - 1].end] if start < end else ""
        yield FilterQuestion(RuleSpan(grammar.rules[rule].text, start, end), words, trees)


def _failure(parser: Treebanker, row: Row, raw: bool) -> ParseFailure:
    diagnoser = Diagnoser(parser)
    found = diagnoser.diagnose(row, raw)
    tokens = found.tokenisation.tokens
    closed, values = data_misses(parser, row, raw, found)
    named = {word: f"“{text}” for {computed}" for word, (computed, text) in values.items()}
    expected = [word if word == END else named.get(word, f"“{word}”") for word in found.expected]
    expected += map(_expected_value, found.placeholders)
    misses = (
        (
            parser.grammar.rules[miss.rule].text,
            f"{'; '.join(clash.reason for clash in miss.clashes)}, in {miss.goal}",
        )
        for miss in sorted(found.misses, key=lambda miss: len(miss.clashes))[:_MOST_MISSES]
    )
    cause, other_data = diagnoser.explain(row, raw)
    unknown = () if cause == "data" else found.unknown  # with other data, some rule writes them
    return ParseFailure(
        cause,
        next(((token.start, token.end) for token in tokens[found.reached :]), None),
        tuple(dict.fromkeys(expected)),
        tuple(dict.fromkeys(tokens[at].text for at in unknown)),
        (*((parser.grammar.rules[rule].text, why) for rule, why in closed.items()), *misses),
        found.failure.cause if found.failure else "",
        found.unsaid,
        other_data,
    )


def _expected_value(placeholder: UnboundPlaceholder) -> str:
    if isinstance(placeholder.format, Printable):
        return f"a value for {{{placeholder.format.name}}}"
    return "a number" if placeholder.values.has_numbers else "a value"


def _nodes(
    grammar: Grammar, parsed: Parse, tree: Sequence[Constituent], differing: Container[int]
) -> list[TreeNode]:
    """The constituents, with each word put in its place under the one whose rule gave it."""
    tokens = parsed.tokens
    nodes: list[TreeNode] = []
    places: dict[int | None, int] = {None: -1}
    done = 0

    def add_words(parent: int | None, end: int) -> None:
        nonlocal done
        kind: _NodeKind = "uncovered" if parent is None and parsed.status != "full" else "word"
        for start, stop, text in tokens[done:end]:
            nodes.append(TreeNode(kind, text, text, places[parent], (start, stop)))
        done = max(done, end)

    unfinished: list[int] = []
    for number, part in enumerate(tree):
        while unfinished and unfinished[-1] != part.parent:
            add_words(unfinished[-1], tree[unfinished.pop()].end)
        add_words(part.parent, part.start)
        has_words = part.start < part.end
        stretch = (tokens[part.start].start, tokens[part.end - 1].end) if has_words else None
        rule = grammar.rules[part.rule].text
        places[number] = len(nodes)
        node = TreeNode("symbol", part.relation, part.symbol, places[part.parent], stretch, rule)
        rule_span = RuleSpan(rule, part.start, part.end)
        nodes.append(replace(node, rule_span=rule_span, differs=number in differing))
        unfinished.append(number)
    for number in reversed(unfinished):
        add_words(number, tree[number].end)
    add_words(None, len(tokens))
    return nodes
