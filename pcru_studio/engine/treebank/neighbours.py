"""Which words the rules can put side by side: a quick way to rule a text out for any data."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Item, Nonterminal, Repeat, Terminal
from .vocabulary import GrammarVocabulary

_Ends = tuple[
    frozenset[str], frozenset[str], bool
]  # first words, last words, whether it may be empty
_NOTHING: frozenset[str] = frozenset()


class Neighbours:
    """Conditions and arguments are ignored, and a value may be empty, so it errs towards yes."""

    def __init__(self, grammar: Grammar, vocabulary: GrammarVocabulary) -> None:
        self._vocabulary = vocabulary
        self._ends: dict[str, _Ends] = dict.fromkeys(grammar.relations, (_NOTHING, _NOTHING, False))
        self._joins: set[tuple[frozenset[str], frozenset[str]]] = set()
        has_grown = True
        while has_grown:
            has_grown = False
            self._joins.clear()
            for rule in reversed(grammar.rules):
                old, own = self._ends[rule.left.relation], self._of_items(rule.right)
                new = old[0] | own[0], old[1] | own[1], old[2] or own[2]
                self._ends[rule.left.relation], has_grown = new, has_grown or new != old
        self._of_items(grammar.start)
        self._following: defaultdict[str, list[frozenset[str]]] = defaultdict(list)
        for lasts, firsts in self._joins:
            for word in lasts:
                self._following[word].append(firsts)
        self.words = {word for _, firsts in self._joins for word in firsts}

    def may_follow(self, word: str, following: str) -> bool:
        return any(following in firsts for firsts in self._following.get(word, ()))

    def _of_items(self, items: Sequence[Item]) -> _Ends:
        firsts, lasts, is_empty = _NOTHING, _NOTHING, True
        for first, last, may_be_empty in (ends for item in items for ends in self._of_item(item)):
            self._joins.add((lasts, first))
            firsts = firsts | first if is_empty else firsts
            lasts = lasts | last if may_be_empty else last
            is_empty &= may_be_empty
        return firsts, lasts, is_empty

    def _of_item(self, item: Item) -> Iterator[_Ends]:
        if isinstance(item, Nonterminal):
            yield self._ends.get(item.relation, (_NOTHING, _NOTHING, False))
        elif isinstance(item, Repeat):
            firsts, lasts, _ = self._of_items(item.right)
            self._joins.add((lasts, firsts))
            yield firsts, lasts, True
        elif isinstance(item, Terminal):
            for key in (key for part in item.fixed for key in self._vocabulary.keys(part)):
                yield frozenset([key]), frozenset([key]), False
