"""Reading NLTK's CFG and PCFG files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.errors import FileError
from .loops import break_loops
from .productions import ImportedGrammar, Production, ProductionItem, ProductionSymbol, by_left
from .spacing import ends_as_word, starts_as_word

_NAME = r"[\w/][\w/^<>-]*"
_START = re.compile(rf"%\s*start\s+({_NAME})\s*(#.*)?")
_LEFT = re.compile(r"([\w/](?:[\w/^<>-]*(?=\s)|[\w/^<>-]*?))\s*->")
_PART = re.compile(
    rf"""\s*(?:(?P<name>{_NAME})|(?P<word>"[^"]*"|'[^']*')|(?P<bar>\|)|(?P<comment>\#.*)
    |\[\s*(?P<weight>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*\]|(?P<wrong>\S))""",
    re.VERBOSE,
)
_FEATURES = "square brackets hold a probability. Feature grammars cannot be converted."
_MARKS_NAMED = 8
_TOLERANCE = 0.01  # NLTK's own, for the sum of a symbol's probabilities


def read(lines: Sequence[str]) -> ImportedGrammar:
    grammar = ImportedGrammar("NLTK CFG", "", [])
    for number, line in _joined(lines):
        try:
            if line.startswith("#"):
                grammar.entries.append(line[1:])
            elif start := _START.fullmatch(line):
                grammar.start = start[1]
                grammar.entries += [start[2][1:]] if start[2] else []
            else:
                grammar.entries += _rules(line)
        except FileError as error:
            raise FileError(f"line {number}: {error}") from None
    productions = grammar.productions()
    if not productions:
        raise FileError("the file has no rules.")
    grammar.start = grammar.start or productions[0].left
    if any(production.weight is not None for production in productions):
        grammar.format = "NLTK PCFG"
        grammar.notes += _odd_probabilities(productions)
    words = dict.fromkeys(i for p in productions for i in p.right if isinstance(i, str))
    grammar.notes += (*_odd_words(words), *_marks(words))
    break_loops(grammar)
    return grammar


def _joined(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The lines with their numbers. A backslash continues a line, except in a comment."""
    held: list[str] = []
    for number, line in enumerate((*map(str.strip, lines), ""), 1):
        if line.endswith("\\") and (held or not line.startswith("#")):
            held.append(line[:-1].rstrip())
            continue
        if whole := " ".join((*held, line)).strip():
            yield number - len(held), whole
        held = []


def _rules(line: str) -> Iterator[Production | str]:
    if line.startswith("%"):
        raise FileError("the only directive is %start, with one nonterminal.")
    left = _LEFT.match(line)
    if left is None:
        featured = re.match(rf"{_NAME}\[", line)
        raise FileError(_FEATURES if featured else "a rule looks like this: NP -> Det N | 'it'")
    right: list[ProductionItem] = []
    weight = None
    for part in _PART.finditer(line, left.end()):
        if part["name"]:
            right.append(ProductionSymbol(part["name"]))
        elif part["word"]:
            right.append(part["word"][1:-1])
        elif part["comment"]:
            yield part["comment"][1:]
        elif part["bar"]:
            yield Production(left[1], tuple(right), weight)
            right, weight = [], None
        elif part["weight"]:
            if (weight := float(part["weight"])) > 1:
                raise FileError(f"the probability {part['weight']} is greater than 1.")
        elif part["wrong"] in "'\"":
            raise FileError(f"a terminal lacks its closing {part['wrong']}.")
        else:
            advice = f"{part['wrong']} cannot stand here. Put a terminal in quotes."
            raise FileError(_FEATURES if part["wrong"] == "[" else advice)
    yield Production(left[1], tuple(right), weight)


def _odd_probabilities(productions: list[Production]) -> Iterator[str]:
    for left, rules in by_left(productions).items():
        total = sum(rule.weight or 0 for rule in rules)
        if any(rule.weight is None for rule in rules):
            yield f"{left} has a rule with no probability, which gets the weight 1."
        elif abs(total - 1) >= _TOLERANCE:
            yield f"The probabilities of {left} add up to {total:g}. They count as proportions."


def _odd_words(terminals: Iterable[str]) -> Iterator[str]:
    spellings = defaultdict(list)
    for word in terminals:
        spellings[match_keys(word)].append(repr(word))
    for keys, words in spellings.items():
        if not keys:
            yield f"A blank terminal matches no token, and counts as nothing: {', '.join(words)}."
        elif len(words) > 1:
            yield f"{' and '.join(words)} are written apart, but parsing takes them for one word."


def _marks(words: Iterable[str]) -> Iterator[str]:
    if marks := [repr(w) for w in words if w and not (starts_as_word(w) and ends_as_word(w))]:
        more = f" and {len(marks) - _MARKS_NAMED} more" if len(marks) > _MARKS_NAMED else ""
        yield (
            "NLTK keeps all its tokens apart. The studio writes as people do, so it may leave out "
            f"a space or a doubled mark beside these: {', '.join(marks[:_MARKS_NAMED])}{more}."
        )
