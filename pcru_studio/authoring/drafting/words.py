"""A text as words and slots. A word is never cut: not "don't", nor "U.S.", nor an address."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

import regex

from pcru_studio.engine.corpus.tokens import LETTER, UNSPACED
from pcru_studio.engine.writing.casing import ends_in_abbreviation
from .copies import ValueCopy
from .data_fields import DataField
from .examples import Examples
from .style import TextStyle
from .value_formats import CopyFormat

GLUE = "\b"  # at the edge of a word: no space stands there
START = "\x02"  # before a text
CLAUSE = "\x01"  # before the clause of a later record
END = "\x03"  # after a text with no final stop
STOPS = frozenset(".!?。！？")
CLOSING = frozenset(",;:)]，、") | STOPS

_OPENING = frozenset("([¿¡")
_QUOTES = frozenset('"“”„«»')
_WORD = regex.compile(
    rf"(?:[a-z]+://|www\.)\S*[\w/]|{LETTER}+(?:(?:['&@_/-]|(?<=\d)[,:](?=\d)|\.(?!\p{{Lu}}\p{{Ll}}))"
    rf"{LETTER}+)*|\.{{2,}}|\S"
)
_UNSPACED = regex.compile(f"[{UNSPACED}]")
_CASES: dict[str, Callable[[str], str]] = {
    "lower": str.lower,
    "upper": str.upper,
    "capital": lambda text: text[:1].title() + text[1:],
}

Words = tuple[str, ...]


class Slot(str):
    """A placeholder, spelled as in a rule."""

    value_format: CopyFormat
    case: str  # the function that sets its case, if any
    says: bool  # or else the field is said elsewhere, and this only prints it

    @classmethod
    def of(
        cls,
        format: CopyFormat,
        case: str,
        fields: Mapping[str, DataField],
        name: str = "",
        *,
        again: bool = False,
    ) -> "Slot":
        """`name` is that of a `let` which stands for the field."""
        text = format.expression(fields, let_name(fields[format.field], "again") if again else name)
        slot = cls(f"{{{case}({text})}}" if case else f"{{{text}}}")
        slot.value_format, slot.case = format, case
        slot.says = not (again or format.is_derived or fields[format.field].is_constant)
        return slot

    @property
    def field(self) -> str:
        return self.value_format.field


def let_name(field: DataField, purpose: str) -> str:
    stem = regex.sub(r"\W+", "_", field.syntax).strip("_").lower()
    return f"{stem}_{purpose}" if stem[:1].isalpha() else f"field_{stem}_{purpose}"


def is_word(token: str) -> bool:
    return not isinstance(token, Slot) and any(map(str.isalnum, token))


def plain_words(text: str, style: TextStyle) -> Words:
    """Some words that an author has typed, as they would stand in a text's middle."""
    return tuple(
        _spelled(word, style) for word in _split(text, after_slot=False, before_slot=False)
    )


def shown(words: Sequence[str]) -> str:
    """Words as a reader would see them."""
    text = "".join(w if w in CLOSING else f" {w}" for w in words if w not in (START, CLAUSE, END))
    return regex.sub(f" ?{GLUE}+ ?|(?<=[(\\[]) ", "", text).strip()


def texts_as_words(
    examples: Examples,
    copies: Sequence[list[ValueCopy]],
    fields: Mapping[str, DataField],
    style: TextStyle,
) -> list[list[tuple[str, int]]]:
    """For each row, its words and slots, each with the record that it prints, or -1."""
    cases = _cases(examples, copies, fields, style)
    slots: dict[tuple[CopyFormat, str], Slot] = {}
    texts = []
    for row, own in zip(examples.rows, copies, strict=True):
        words: list[tuple[str, int]] = []
        end = 0
        for copy in [*own, None]:
            gap = row.text[end : copy.start if copy else None]
            words += ((w, -1) for w in _split(gap, after_slot=end > 0, before_slot=bool(copy)))
            if copy:
                field = fields[copy.format.field]
                case = cases[copy.format, field.key(row.records[copy.record][field.name])]
                if (copy.format, case) not in slots:
                    slots[copy.format, case] = Slot.of(copy.format, case, fields)
                words.append((slots[copy.format, case], copy.record))
                end = copy.end
        texts.append(words)
    return _respelled(texts, style)


def _split(gap: str, *, after_slot: bool, before_slot: bool) -> Iterator[str]:
    gap = gap.replace("’", "'")
    found = list(_WORD.finditer(gap))
    if after_slot and before_slot and not gap:
        yield GLUE
    skip = False
    for at, match in enumerate(found):
        word, (start, end) = match[0], match.span()
        if skip:
            skip = False
            continue
        following = found[at + 1] if at + 1 < len(found) else None
        takes_rest = word == "'" and not start and after_slot and gap[end : end + 1].isalpha()
        goes_on = gap[end + 1 :].strip() or before_slot
        is_short = gap[end : end + 1] == "." and goes_on and ends_in_abbreviation(f"{word}.")
        if following and (takes_rest or is_short):
            word, end, skip = word + following[0], following.end(), True
        left = gap[start - 1] != " " if start else after_slot
        right = gap[end] != " " if end < len(gap) else before_slot
        joins_slot = word in ".,:" and left and end == len(gap) and before_slot
        is_usual = (word in CLOSING and not joins_slot) or (word in _OPENING and not left)
        if is_usual or word in _QUOTES or _UNSPACED.match(word):
            yield word
        elif word[0].isalnum():  # the mark beside it has the glue
            left = left and (not start or gap[start - 1].isalnum())
            yield GLUE * left + word + GLUE * (right and end == len(gap))
        else:
            right = right and gap[end : end + 1] not in CLOSING
            yield GLUE * (left and gap[start - 1 : start] not in _OPENING) + word + GLUE * right


def _cases(
    examples: Examples,
    copies: Sequence[list[ValueCopy]],
    fields: Mapping[str, DataField],
    style: TextStyle,
) -> defaultdict[tuple[CopyFormat, str], str]:
    """The function that gives each value the case that most texts give it."""
    votes: defaultdict[CopyFormat, defaultdict[str, Counter[str]]]
    votes = defaultdict(lambda: defaultdict(Counter))
    for row, own in zip(examples.rows, copies, strict=True):
        for copy in own:
            field, text = fields[copy.format.field], row.text[copy.start : copy.end]
            own_votes = votes[copy.format][field.key(row.records[copy.record][field.name])]
            opens = "sentence_case" in style.output and (
                not copy.start or row.text[max(copy.start - 2, 0)] in STOPS
            )
            first = copy.printed
            for name, change in {"": str, **_CASES}.items():
                wanted = _CASES["capital"](change(first)) if opens else change(first)
                own_votes[name] += text.startswith(wanted)
    cases: defaultdict[tuple[CopyFormat, str], str] = defaultdict(str)
    for format, by_value in votes.items() if "upper_case" not in style.output else ():
        total = sum(by_value.values(), Counter[str]())
        usual = max(["", *_CASES], key=total.__getitem__)
        for key, own_votes in by_value.items():
            best = max([usual, "", *_CASES], key=own_votes.__getitem__)
            stands_apart = fields[format.field].has_few_values and own_votes[best] >= 5
            cases[format, key] = best if stands_apart else usual
    return cases


def _respelled(texts: list[list[tuple[str, int]]], style: TextStyle) -> list[list[tuple[str, int]]]:
    """With "a" for "an", and no capital that a word has only at the start of a sentence."""
    if "sentence_case" in style.output:
        texts = _with_missing_stops(texts)
    inside = Counter(
        word for text in texts for (before, _), (word, _) in pairwise(text) if before not in STOPS
    )
    for text in texts:
        opens = "sentence_case" in style.output
        for at, (word, record) in enumerate(text):
            if (
                word == f"{GLUE}'"
                and text[at - 1][1] >= 0
                and [w for w, _ in text].count(f"'{GLUE}") == 0
            ):
                text[at] = f"{word}s" if style.is_english else word, record  # any name may have 's
            elif is_word(word):
                small = word[0].lower() + word[1:]
                if opens and inside[small] >= inside[word] and (word[1:] or "x").islower():
                    word = small
                text[at] = _spelled(word, style), record
            opens = "sentence_case" in style.output and word in STOPS
    return texts


def _with_missing_stops(texts: list[list[tuple[str, int]]]) -> list[list[tuple[str, int]]]:
    """With a full stop before a capital that often follows one, and so is part of no name."""
    pairs = [pair for text in texts for pair in pairwise(word for word, _ in text)]
    starts = Counter(w for before, w in pairs if before == "." and w.istitle() and w[1:])
    totals = Counter(word for _, word in pairs)
    usual = {w for w, n in starts.items() if n >= max(0.15 * starts.total(), totals[w] / 3)}
    for text in texts:
        for at in reversed(range(1, len(text))):
            before = text[at - 1][0]
            if text[at][0] in usual and (is_word(before) or isinstance(before, Slot)):
                text.insert(at, (".", -1))
    return texts


def _spelled(word: str, style: TextStyle) -> str:
    word = word.lower() if "upper_case" in style.output else word
    return "a" if word == "an" and "a_an" in style.output else word
