"""Which relations can begin with a token, whatever their arguments: the left-corner filter."""

from collections import defaultdict
from collections.abc import Container, Sequence
from functools import lru_cache

from pcru_studio.engine.expansion.data_rules import is_hidden
from pcru_studio.engine.garbage_collection import uncollected
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.placeholder import ANY_NUMBER, ANY_TOKEN
from pcru_studio.engine.grammar.terms import Computed, Nonterminal, Repeat, Rule, Terminal
from .vocabulary import GrammarVocabulary

END = ""  # the token after the last
HOLE = "a hole"  # alone or before a token, lets anything begin. No real token holds a space
ALWAYS, _NEVER = 0, 1  # the numbers of hidden relations and placeholders, and of undefined ones


class LeftCorners:
    """The filter for one grammar. `number_starts` are tokens that begin numbers, as $ does."""

    @uncollected()
    def __init__(
        self, grammar: Grammar, vocabulary: GrammarVocabulary, number_starts: Container[str] = ()
    ) -> None:
        self._vocabulary = vocabulary
        self._number_starts = number_starts
        self._any_number = grammar.has_expressions  # a computed argument may print as anything
        self.empty = empty_relations(grammar, vocabulary)
        numbers = self._numbers = {name: at for at, name in enumerate(grammar.relations, 2)}
        by_token: defaultdict[str, set[int]] = defaultdict(set)
        parents: list[set[int]] = [set() for _ in range(len(numbers) + 2)]
        for rule in grammar.rules:
            own = numbers[rule.left.relation]
            for item in rule.right:
                if isinstance(item, Nonterminal):
                    parents[numbers.get(item.relation, _NEVER)].add(own)
                    if item.relation not in self.empty:
                        break
                elif isinstance(item, Repeat):
                    by_token[ANY_TOKEN].add(own)
                    break
                else:
                    for token in self._first_tokens(item):
                        by_token[token].add(own)
                    if not vocabulary.may_be_silent(item):
                        break
        self._by_token = {token: tuple(own) for token, own in by_token.items()}
        self._parents = list(map(tuple, parents))
        self._always = [ALWAYS, *map(numbers.__getitem__, self.empty)]
        self._any = bytes(number != _NEVER for number in range(len(parents)))
        self.viable = lru_cache(maxsize=8192)(self._viable)

    def number(self, relation: str) -> int:
        """A relation's place in what `viable` gives."""
        return ALWAYS if is_hidden(relation) else self._numbers.get(relation, _NEVER)

    def _viable(self, token: str) -> Sequence[int]:
        """For each relation, whether it may begin with a token, or be empty before it."""
        if token.startswith(HOLE):
            return self._any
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
        viable, parents = bytearray(len(self._parents)), self._parents
        found = [self._by_token.get(kind, ()) for kind in kinds]
        for numbers in found:
            for number in numbers:
                if not viable[number]:
                    viable[number] = True
                    found.append(parents[number])
        for number in self._always:
            viable[number] = True
        return viable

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


def empty_relations(grammar: Grammar, vocabulary: GrammarVocabulary) -> set[str]:
    """The relations that may have no words, whatever their arguments."""
    empty: set[str] = set()
    waiting: defaultdict[str, list[Rule]] = defaultdict(list)  # for a relation to be empty
    pending = list(grammar.rules)
    for rule in pending:
        for item in rule.right:
            if isinstance(item, Nonterminal):
                if item.relation not in empty:
                    waiting[item.relation].append(rule)
                    break
            elif isinstance(item, Terminal) and not vocabulary.may_be_silent(item):
                break
        else:
            empty.add(rule.left.relation)
            pending += waiting.pop(rule.left.relation, ())
    return empty


def starts_number(token: str) -> bool:
    return token.removeprefix("-")[:1].isdecimal()
