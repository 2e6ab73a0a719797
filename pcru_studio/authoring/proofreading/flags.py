"""What looks wrong in a generated sentence."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

import regex

from pcru_studio.authoring.naming import LAST_RESORT
from pcru_studio.engine.corpus.markup_spans import VALUE
from pcru_studio.engine.expressions.formats import list_separators
from .wording import OutputSentence, TextWording

LAST_RESORT_FLAG, UNSAID, DOUBLED, RAW_LIST, SAME_OPENING = FLAGS = (
    "last resort",
    "unsaid field",
    "doubled word",
    "raw list",
    "same opening",
)
SHORTEST_RUN = 3

_DOUBLED = regex.compile(r"(?i)(?<![\w'’-])(\p{L}+(?: \p{L}+){0,2}) \1(?![\w'’-])")
_OPENING = regex.compile(r"\{[^}]*\}|\w+")
_PLAINLY_RAW = regex.compile(r"""\A\[.*[,"'].*\]\Z|\w ?\| ?\w|\w;\w|\p{L},\p{L}""")
_SEPARATOR = regex.compile(r"[,;] ")
_MOST_KEPT = 5_000  # values of one field, to learn its items from
_MOST_ITEM_WORDS = 4


def sentence_flags(wording: TextWording) -> list[list[str]]:
    """Each sentence's flags, as far as its own text shows them."""
    sentences, holders = wording.sentences, wording.derivation.holders
    flags: list[list[str]] = [[] for _ in sentences]
    for own, sentence in zip(flags, sentences, strict=True):
        rules = {holders[at].compiled.rule.left.relation for at in sentence.words}
        own += [LAST_RESORT_FLAG] * any(name.startswith(LAST_RESORT) for name in rules)
        own += [DOUBLED] * any(_doubled(wording, sentence))
    openings = [_OPENING.search(sentence.pattern) for sentence in sentences]
    # A list of items that each begin with their name is no fault.
    words = [found[0].casefold() if found else "{" for found in openings]
    for word, run in groupby(range(len(words)), words.__getitem__):
        places = list(run)
        is_alike = word[0] != "{" or len({sentences[at].values[:1] for at in places}) == 1
        for at in places if is_alike and len(places) >= SHORTEST_RUN else ():
            flags[at].append(SAME_OPENING)
    return flags


def _doubled(wording: TextWording, sentence: OutputSentence) -> Iterator[bool]:
    """A name such as Duran Duran is all one value."""
    text, own = wording.joined.text, wording.joined.own
    for found in _DOUBLED.finditer(text, sentence.start, sentence.end, overlapped=True):
        yield bool(own[slice(*found.span())].strip(VALUE))


class RawLists:
    """Tells a list that is printed as its cell spells it from a name or a date with a comma."""

    def __init__(self, language: str) -> None:
        ends = (list_separators(3, each, language)[-1] for each in ("and", "or"))
        self._conjunctions = [f" {end.strip(', ')} " for end in ends]
        self._values: defaultdict[str, set[str]] = defaultdict(set)
        self._items: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def note(self, name: str, value: str) -> bool:
        """Take in a value, and say whether it may be one."""
        known = self._values[name]
        if value not in known and len(known) < _MOST_KEPT:
            known.add(value)
            self._items[name].update(set(_SEPARATOR.split(value)))
        return "," in value or ";" in value or "|" in value or value.startswith("[")

    def is_raw(self, name: str, value: str) -> bool:
        """Once every value is noted: the items of a list are short, and recur in other values."""
        if _PLAINLY_RAW.search(value):
            return True
        items = _SEPARATOR.split(value)
        is_short = all(len(item.split()) <= _MOST_ITEM_WORDS for item in items)
        is_joined = any(word in f" {items[-1]}" for word in self._conjunctions)
        if not (items[1:] and is_short) or is_joined or items[-1][-1:].isdigit():
            return False
        recur = all(self._items[name][item] > 1 for item in items)
        return len(items) > 2 or "; " in value or recur or items[-1] in self._values[name]
