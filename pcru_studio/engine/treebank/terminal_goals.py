"""A word or a string as tokens, with a goal for each placeholder whose value is unbound."""

from collections.abc import Iterator
from functools import cache

import regex

from pcru_studio.engine.corpus.tokens import LETTER, match_key
from pcru_studio.engine.expansion.compiled import fill
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.placeholder import Placeholder
from pcru_studio.engine.grammar.terms import NO_SPACE, Computed, Terminal, Variable
from pcru_studio.engine.grammar.value_set import EVERYTHING
from pcru_studio.engine.grammar.values import Value, constant
from pcru_studio.engine.writing.matched import matched_word
from .binding import Binding
from .goals import Goal, Need, Unbound
from .printable import printable, read_back
from .vocabulary import GrammarVocabulary, UnboundPlaceholder

_LEADING = regex.compile(rf"{LETTER}*")
_TRAILING = regex.compile(rf"(?r){LETTER}*$")
# Characters for private use stand for the unbound values, since markup may hide some of them.
_FIRST_MARK = 0x100000
_MARK = regex.compile("([\U00100000-\U0010fffd])")


class TerminalGoals:
    def __init__(self, vocabulary: GrammarVocabulary, grammar: Grammar) -> None:
        self._vocabulary = vocabulary
        self._goals: dict[UnboundPlaceholder, Goal] = {}
        self._printable = cache(lambda expression: printable(expression, grammar, vocabulary))

    def parts(self, terminal: Terminal, binding: Binding) -> Iterator[str | Need]:
        vocabulary, unbound = self._vocabulary, dict[str, Placeholder[Variable]]()
        marks: dict[str, Value] = {}
        for part in terminal.parts:
            if isinstance(part, Placeholder) and part.content.name not in binding.values:
                mark = marks.setdefault(part.content.name, constant(chr(_FIRST_MARK + len(marks))))
                unbound[mark.text] = part
        word = fill(terminal, lambda v: marks.get(v.name) or binding.values[v.name])
        if not unbound:
            yield from vocabulary.word_keys(word)
            return
        pieces = _MARK.split(matched_word(word, vocabulary.markup))
        texts, join = pieces[::2], NO_SPACE if vocabulary.has_joins else ""
        for index, found in enumerate(pieces[1::2]):
            prefix, suffix = _affix(_TRAILING, texts[index]), _affix(_LEADING, texts[index + 1])
            before, after = texts[index].removesuffix(prefix), texts[index + 1].removeprefix(suffix)
            yield from vocabulary.keys(before + join if before or index else "")
            texts[index + 1] = join + after if after else ""
            if placeholder := unbound.get(found):
                yield self._need(placeholder, binding, match_key(prefix), match_key(suffix))
        yield from vocabulary.keys(texts[-1])

    def _need(
        self, part: Placeholder[Variable], binding: Binding, prefix: str, suffix: str
    ) -> Need:
        variables, format = [part.content], part.format
        if isinstance(computed := part.content, Computed):
            format, name = self._printable(computed.expression), read_back(computed.expression)
            variables = [each for each in computed.reads if each.name == name]
        value = binding.argument(variables[0]) if variables else None
        unbound = value if isinstance(value, Unbound) else Unbound(EVERYTHING, reported=False)
        placeholder = UnboundPlaceholder(*unbound, prefix, suffix, format)
        goal = self._goals.setdefault(placeholder, Goal("", placeholder=placeholder))
        return goal, binding.places(variables)


def _affix(letters: regex.Pattern[str], text: str) -> str:
    found = letters.search(text)
    return found[0] if found else ""
