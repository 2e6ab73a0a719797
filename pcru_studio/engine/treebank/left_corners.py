"""Which relations can begin with a token, whatever their arguments: the left-corner filter."""

from collections import defaultdict
from collections.abc import Container, Sequence
from functools import lru_cache

from pcru_studio.engine.forest.packed import Edge
from pcru_studio.engine.forest.prune import prune
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.placeholder import ANY_NUMBER, ANY_TOKEN
from pcru_studio.engine.grammar.terms import Computed, Nonterminal, Repeat, Terminal
from .vocabulary import GrammarVocabulary

END = ""  # the token after the last
HOLE = "a hole"  # alone or before a token, lets anything begin. No real token holds a space


class LeftCorners:
    """The filter for one grammar. `number_starts` are tokens that begin numbers, as $ does."""

    def __init__(
        self, grammar: Grammar, vocabulary: GrammarVocabulary, number_starts: Container[str] = ()
    ) -> None:
        self._vocabulary = vocabulary
        self._number_starts = number_starts
        self._any_number = grammar.has_expressions  # a computed argument may print as anything
        self._relations = set(grammar.relations)
        self.empty = self._can_be_empty(grammar)
        self._by_token: defaultdict[str, set[str]] = defaultdict(set)
        self._parents: defaultdict[str, set[str]] = defaultdict(set)
        for rule in grammar.rules:
            for item in rule.right:
                if isinstance(item, Nonterminal):
                    self._parents[item.relation].add(rule.left.relation)
                    if item.relation not in self.empty:
                        break
                elif isinstance(item, Repeat):
                    self._by_token[ANY_TOKEN].add(rule.left.relation)
                    break
                else:
                    for token in self._first_tokens(item):
                        self._by_token[token].add(rule.left.relation)
                    if not vocabulary.may_be_silent(item):
                        break
        self.viable = lru_cache(maxsize=8192)(self._viable)

    def _viable(self, token: str) -> set[str]:
        """The relations that may begin with a token, or be empty before it."""
        if token.startswith(HOLE):
            return self._relations
        numeric = starts_number(token) or token in self._number_starts or self._any_number
        kinds = (
            []
            if token == END
            else [
                token,
                *self._vocabulary.readings.get(token, ()),
                ANY_TOKEN,
                *([ANY_NUMBER] if numeric else []),
            ]
        )
        found = {relation for kind in kinds for relation in self._by_token.get(kind, ())}
        pending = list(found)
        while pending:
            new = self._parents[pending.pop()] - found
            found |= new
            pending += new
        return found | self.empty

    def _can_be_empty(self, grammar: Grammar) -> set[str]:
        node = {relation: index for index, relation in enumerate(grammar.relations)}
        edges: list[Sequence[Edge]] = [
            [
                (0, tuple(node[i.relation] for i in rule.right if isinstance(i, Nonterminal)))
                for rule in grammar.rules_of(relation)
                if all(
                    i.relation in node
                    if isinstance(i, Nonterminal)
                    else isinstance(i, Repeat) or self._vocabulary.may_be_silent(i)
                    for i in rule.right
                )
            ]
            for relation in grammar.relations
        ]
        prune(edges)
        return {relation for relation, index in node.items() if edges[index]}

    def _first_tokens(self, terminal: Terminal) -> Sequence[str]:
        parts = terminal.parts
        if not parts:
            return []
        if self._vocabulary.markup:
            return (
                [ANY_TOKEN] if terminal.variables() else self._vocabulary.fixed_keys(terminal)[:1]
            )
        if isinstance(parts[0], str):
            keys = self._vocabulary.keys(parts[0])
            # A lone token might run on into the value after it.
            return keys[:1] if len(parts) == 1 or len(keys) > 3 else [ANY_TOKEN]
        if len(parts) > 1 and not (isinstance(parts[1], str) and parts[1][0] in " '-/"):
            return [ANY_TOKEN]  # the value may run on into what follows it
        if isinstance(parts[0].content, Computed):
            return [ANY_TOKEN]
        return parts[0].format.first_tokens(parts[0].content.type.values, self._vocabulary)


def starts_number(token: str) -> bool:
    return token.removeprefix("-")[:1].isdecimal()
