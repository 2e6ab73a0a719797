"""Which sentences say their fields and nothing else, and so stay true with other data."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache
from typing import Literal

import numpy as np
import regex

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expressions.number_words import write_words
from .conditions import Condition
from .field_uses import Usage
from .kinds import Kind
from .passage_table import Mask, PassageTable, grams
from .searching import folded
from .sentences import CorpusSentence, SentenceReader
from .style import TextStyle
from .ties import Ties, words_of_particular_values
from .words import GLUE, STOPS, Slot, Words, is_word, plain_words

Fault = Literal["number", "value", "rare", "unsure", "twice", "struck"]

_CONSTANT = 0.9
_MANY_NUMBERS = 20
_CAPITALISES_NOUNS = ("de",)


class Purity:
    def __init__(
        self,
        table: PassageTable,
        ties: Ties,
        reader: SentenceReader,
        kinds: Sequence[Kind],
        style: TextStyle,
        struck: Collection[str],
        uses: Mapping[str, Usage],
    ) -> None:
        self._table, self._ties, self._reader, self._style = table, ties, reader, style
        self._kinds, self._uses = kinds, uses
        self._required = {name for name, usage in uses.items() if usage.use == "required"}
        self._particular = set(words_of_particular_values(table, ties))
        self._struck = {" ".join(text.casefold().split()) for text in struck}
        self._number_words = set(_number_words(style.language))
        self._values = self._printable_values()
        self._fillers: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for passage in table.passages:
            for before, word, after in zip(*(passage.words[at:] for at in range(3)), strict=False):
                if self._is_number(word):
                    for around in (before, after), (before, ""), ("", after):
                        self._fillers[around][word] += 1
        self._is_rare = cache(self._is_rare_word)
        self._is_needed = cache(self._needs_its_value)

    def fault(self, sentence: CorpusSentence) -> Fault | None:
        """Why a sentence cannot be used, if it cannot."""
        reader, words = self._reader, sentence.words
        said = {mention.field: mention for mention in sentence.mentions}
        worded = {at for m in sentence.mentions if m.value for at in m.places}
        # A number may help to word "5 out of 5", but not "no".
        counted = {at for m in sentence.mentions if _has_number(m.value) for at in m.places}
        tied = {at for mention in sentence.mentions for at in mention.places}
        own = self._table.passages[sentence.passage].words
        accounted = {name for each in reader.by_passage[sentence.passage] for name in each.fields}
        has_slots = any(isinstance(word, Slot) for word in own)
        for at, word in enumerate(words):
            around = own[sentence.start + at - 1], *own[sentence.start + at + 1 :][:1]
            if self._is_number(word) and at not in counted and not self._is_constant(word, around):
                return "number"
        if _is_cut_short(words, tied):
            return "rare"
        if any(
            m.value and sentence.wording(m).casefold() in self._struck for m in sentence.mentions
        ):
            return "struck"
        again = {w.field for w in words if isinstance(w, Slot) and not w.says}
        again = {name for name in again if not self._table.fields[name].is_constant}
        if (again | {value.field for value in sentence.assumed}) - reader.repeated:
            return "twice"
        known = said.keys() | again | {value.field for value in sentence.assumed}
        for at, word in enumerate(words):
            if isinstance(word, Slot):
                continue
            if self._is_rare(word, has_slots):
                return "rare"
            if at not in worded and (word in self._particular or self._is_name(sentence, at, tied)):
                return "value"
            if owners := self._ties.owners.get(word):
                others = accounted if word not in reader.strict else ()
                if at not in worded and not any(n in known or n in others for n in owners):
                    return "unsure"
            if not self._suits(word, sentence, known):
                return "unsure"
        # Where a field was not found at all, any of the text's words may be saying it.
        found = {name for each in reader.by_passage[sentence.passage] for name in each.unsure}
        if any(self._is_hidden(name, sentence) for name in self._required - accounted - found):
            return "unsure"
        if sentence.unsure & self._table.passages[sentence.passage].record.keys() - again:
            return "unsure"
        return None if self._values.isdisjoint(grams(tuple(map(str.lower, words)))) else "value"

    def _is_hidden(self, name: str, sentence: CorpusSentence) -> bool:
        table, silence = self._table, self._uses[name].silence
        if not table.has[name][sentence.passage] or (
            silence and table.mask(silence)[sentence.passage]
        ):
            return False
        return name in self._ties.values

    def _suits(self, word: str, sentence: CorpusSentence, known: Collection[str]) -> bool:
        """Whether a word that leans to some values stands with one of them."""
        leans = self._ties.leans.get(word, {})
        if not (here := [name for name in leans if name in known]):
            # A rule can ask for the value of a field that it need not say.
            return not (self._required.intersection(leans) and self._is_needed(word))
        return any(self._table.mask(v)[sentence.passage] for name in here for v in leans[name])

    def _needs_its_value(self, word: str) -> bool:
        values = (value for own in self._ties.leans[word].values() for value in own)
        rows = self._table.rows((word,))
        return bool(np.any([self._table.mask(value)[rows] for value in values], 0).mean() >= 0.75)

    def _is_number(self, word: str) -> bool:
        if isinstance(word, Slot):
            return False
        return word.strip(GLUE).lower() in self._number_words or any(map(str.isdigit, word))

    def _is_constant(self, word: str, around: Words) -> bool:
        """Whether a number is the same wherever it stands between these words, as in "out of 5"."""
        fillers = self._fillers[around[0], around[-1]]
        rows = self._table.rows((around[0], word, around[-1]))
        is_known = self._table.distinct_inputs(rows) > self._table.least
        # "to 50 for" is the rare case of "to MIA 42 for".
        is_one_of_many = any(
            len(own) >= _MANY_NUMBERS and 2 * own[word] < own.total()
            for side in ((around[0], ""), ("", around[-1]))
            if any(map(is_word, filter(None, side))) and (own := self._fillers[side])
        )
        return (
            is_known
            and not is_one_of_many
            and fillers[word] >= _CONSTANT * fillers.total()
            and not self._ties.leans.get(word)
        )

    def _is_rare_word(self, word: str, has_slots: bool) -> bool:
        """A text with no slot serves only inputs like its own, so needs no others."""
        rows = self._table.rows((word,))
        return (self._table.distinct_inputs(rows) if has_slots else len(rows)) < self._table.least

    def _is_name(self, sentence: CorpusSentence, at: int, tied: Collection[int]) -> bool:
        """Whether a word has a capital, though no field explains it and most texts lack it."""
        word = sentence.words[at]
        is_capital = word[0].isupper() and word[1:2].isalpha()
        if not is_capital or at in tied or self._style.language in _CAPITALISES_NOUNS:
            return False
        if word in self._ties.owners or (not at or sentence.words[at - 1] in STOPS):
            return False
        table = self._table
        alike: Mask = next(kind.rows for kind in self._kinds if kind.rows[sentence.passage])
        for mention in sentence.mentions:
            alike = alike & (
                table.mask(mention.value) if mention.value else table.has[mention.field]
            )
        return bool(alike[table.rows((word,))].sum() < 0.25 * alike.sum())

    def _printable_values(self) -> set[Words]:
        """Values that are printed so often that their words say them, whatever the data."""
        table, found = self._table, set()
        spellings = defaultdict[Words, int](int)
        for gram in table.known_grams:
            spellings[tuple(map(str.lower, gram))] += table.count(gram)
        for name in self._ties.printed:
            field, copies = table.fields[name], Counter[str]()
            for passage in table.passages:
                if any(isinstance(word, Slot) and word.field == name for word in passage.words):
                    copies.update(field.items(passage.record[name]))
            for item, count in copies.items():
                words = plain_words(folded(item), self._style)
                if any(map(is_word, words)) and count >= max(0.1 * spellings[words], table.least):
                    found |= set() if any(map(self._is_number, words[:1])) else {words}
        return found


def _has_number(value: Condition | None) -> bool:
    return value is not None and (bool(value.test) or any(map(str.isdigit, "".join(value.values))))


def _is_cut_short(words: Words, tied: Collection[int]) -> bool:
    """Whether a sentence was ended inside brackets, or at a name's initial."""
    last = len(words) - 2
    is_initial = last >= 0 and last not in tied and words[-1] == "."
    is_initial = is_initial and bool(regex.fullmatch(r"(.*-)?\p{Lu}", words[last]))
    return is_initial or any(words.count(a) > words.count(b) for a, b in ("()", "[]"))


def _number_words(language: str) -> Iterator[str]:
    """Without "one", which is also an article or a pronoun."""
    for number in (*range(2, 21), *range(30, 100, 10)):
        try:
            yield write_words(Decimal(number), "", language)
        except PcruError:
            return
