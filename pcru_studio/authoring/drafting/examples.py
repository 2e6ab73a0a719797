"""Rows as drafting sees them: the words of a text beside the records of its input."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import NamedTuple

import regex

from pcru_studio.engine.corpus.files import require_inputs, require_texts
from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.corpus.tokens import Token, match_key, tokenise
from pcru_studio.engine.errors import InputError, LimitError, require_known
from pcru_studio.engine.grammar.values import number, spell
from pcru_studio.engine.progress import Progress
from pcru_studio.engine.records import columns_reader
from pcru_studio.engine.records.numbers import cell_number
from pcru_studio.engine.records.readers import READERS, Reader
from .choices import DraftError

FEWEST_ROWS = 5
MOST_WORDS = 400_000  # a larger corpus is sampled
MOST_TOKENS = 400  # in one text
MOST_RECORDS = 40
MOST_FIELDS = 100
STOPS = frozenset(".!?。")

_WITH_UNIT = regex.compile(r"(\d+(?:\.\d+)?)\p{L}+")

FieldValues = dict[str, str]
"""A record's fields that have a value, each as `value_key` gives it."""


class DraftingWord(NamedTuple):
    key: str
    text: str
    glued: bool  # no space stands before it


@dataclass
class DraftingRow:
    text: str
    words: list[DraftingWord]
    records: list[FieldValues]
    kinds: list[tuple[str, ...]] = field(default_factory=list)  # of each record


@dataclass(frozen=True)
class DraftingRows:
    reader: str
    rows: list[DraftingRow]
    values: Mapping[str, Counter[str]]  # by field, in the data's order
    spellings: Mapping[str, Mapping[str, list[str]]]  # by field and value
    output: tuple[str, ...]  # the options of the `output` line
    notes: tuple[str, ...]

    @property
    def in_sequence(self) -> bool:
        return any(len(row.records) > 1 for row in self.rows)


def value_key(text: str) -> str:
    """A key that ignores a value's case, its spacing and the spelling of a number."""
    value = number(text)
    if value and value == cell_number(text) and not isinstance(value.key, str):
        return spell(value.key)
    return " ".join(text.split()).casefold()


def join_words(words: Sequence[DraftingWord]) -> str:
    return "".join(word.text if word.glued else f" {word.text}" for word in words).strip()


def stem(word: str) -> str:
    """Enough of a word to know it again when it is inflected."""
    return word[:4].casefold()


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    """The stems of the longer words in a value or a field's name."""
    return frozenset(map(stem, regex.findall(r"\p{Lu}?\p{Ll}{3,}(?<=\p{L}{4})", text)))


def guess_reader(corpus: Corpus) -> str:
    """The most particular reader that takes nearly all inputs, or else the other columns."""
    inputs = [row.input for row in corpus.rows if row.input.strip()]
    inputs = inputs[:: len(inputs) // 200 + 1]
    # A reader that was registered later is more particular, and wins a tie.
    taken = {name: 0 for name, reader in reversed(READERS.items()) if not reader.reads_cells}
    for name in taken:
        for data in inputs:
            with suppress(InputError, LimitError):
                taken[name] += bool(READERS[name].read(data, {}))
    best = max(taken, key=taken.__getitem__)
    fits = 2 * taken[best] > len(inputs)
    return best if fits or not corpus.columns else columns_reader.READER.name


def read_examples(corpus: Corpus, name: str | None, seed: int, progress: Progress) -> DraftingRows:
    require_texts(corpus)
    reader = _reader(corpus, name)
    rows = _sample([row for row in corpus.rows if row.text.strip()], seed)
    output = _output([row.text for row in rows[:2000]])
    spellings: dict[str, dict[str, list[str]]] = {}
    names: dict[str, str] = {}
    examples, faults = [], []
    for done, row in enumerate(rows):
        progress(done, len(rows))
        try:
            records = list(_records(reader, row, names, spellings))
            words = _words(row.text, records, "a_an" in output)
            examples.append(DraftingRow(" ".join(row.text.split()), words, records))
        except (InputError, LimitError) as error:
            faults.append(f"line {row.line}: {error}")
        if len(spellings) > MOST_FIELDS:
            raise LimitError(f"{corpus.name}: the data is over the limit of {MOST_FIELDS} fields.")
    if len(faults) > len(examples):
        raise DraftError(
            f"{corpus.name}: the {reader.name} reader can use only {len(examples):,} of "
            f"{len(rows):,} rows. The first fault is on {faults[0]}"
        )
    if len(examples) < FEWEST_ROWS:
        raise DraftError(
            f"{corpus.name}: a draft needs at least {FEWEST_ROWS} rows with data and a text, and "
            f"there are {len(examples)}. Twenty or more give a usable grammar."
        )
    order = [each for each in reader.fields or spellings if each in spellings]
    values: dict[str, Counter[str]] = {each: Counter() for each in order}
    for record in (record for row in examples for record in row.records):
        for each, value in record.items():
            values[each][value] += 1
    notes = [f"Left out {len(faults):,} of the rows, such as {faults[0]}"] if faults else []
    values = {each: counts for each, counts in values.items() if counts}
    return DraftingRows(reader.name, examples, values, spellings, output, tuple(notes))


def _reader(corpus: Corpus, name: str | None) -> Reader:
    if name is not None:
        require_known("reader", name, READERS)
    if not corpus.columns and not any(row.input.strip() for row in corpus.rows):
        raise DraftError(
            f"{corpus.name}: there are texts but no data, so there is nothing to match the words "
            "with. The chunker (pcru chunk) makes lexical rules from texts alone."
        )
    reader = READERS[name or guess_reader(corpus)]
    if not reader.reads_cells:
        require_inputs(corpus)
    return reader


def _sample(rows: list[Row], seed: int) -> list[Row]:
    words = sum(min(len(row.text) // 5 + 1, MOST_TOKENS) for row in rows)
    if words <= MOST_WORDS:
        return rows
    kept = Random(seed).sample(range(len(rows)), len(rows) * MOST_WORDS // words)
    return [rows[at] for at in sorted(kept)]


def _records(
    reader: Reader, row: Row, names: dict[str, str], spellings: dict[str, dict[str, list[str]]]
) -> Iterator[FieldValues]:
    # With no reader to take it, a column that is called Data is a field like any other.
    named = {row.headers[0]: row.input} if row.headers[0] and row.columns else {}
    records = reader.read(row.input, {**named, **row.columns})
    if len(records) > MOST_RECORDS:
        raise LimitError(f"The input is over the limit of {MOST_RECORDS} records.")
    for record in records:
        values = {}
        for spelled, text in record.items():
            if text:
                name = names.setdefault(spelled.casefold(), spelled)
                values[name] = value_key(text)
                seen = spellings.setdefault(name, {}).setdefault(values[name], [])
                if text not in seen:
                    seen.append(text)
        yield values


def _words(text: str, records: Sequence[FieldValues], a_an: bool) -> list[DraftingWord]:
    tokens = tokenise(text[: MOST_TOKENS * 50])
    if not 0 < len(tokens) <= MOST_TOKENS:
        raise LimitError(f"The text must have from 1 to {MOST_TOKENS} tokens.")
    words, end = [], -1
    for token in tokens:
        for part in _parts(token, records) if token.text[0].isdigit() else [token]:
            words.append(DraftingWord(match_key(part.text, a_an), part.text, part.start == end))
            end = part.end
    return words


def _parts(token: Token, records: Sequence[FieldValues]) -> list[Token]:
    """Split a token such as `12km` into a value and its unit, if the data has 12."""
    found = _WITH_UNIT.fullmatch(token.text)
    values = [value for record in records for value in record.values()] if found else []
    if not found or value_key(found[1]) not in values or value_key(token.text) in values:
        return [token]
    cut = token.start + len(found[1])
    return [Token(token.start, cut, found[1]), Token(cut, token.end, token.text[len(found[1]) :])]


def _output(texts: Sequence[str]) -> tuple[str, ...]:
    options, initials = [], [text.lstrip()[:1] for text in texts]
    if sum(text.isupper() for text in texts) > 0.8 * len(texts):
        options.append("upper_case")
    elif sum(map(str.isupper, initials)) > sum(map(str.islower, initials)):
        options.append("sentence_case")
    # Many languages have the word "a" or "an", but only English fits them to the next sound.
    articles = regex.findall(r"\b(an?) (?:([aeiou])|\p{L})", " ".join(texts).lower())
    fitting = sum((article == "an") == bool(vowel) for article, vowel in articles)
    plain = sum(article == "a" for article, _ in articles)
    # A small corpus may have no "an" yet.
    english = (regex.search(r"(?i)\b(the|with|and)\b", text) for text in texts)
    if plain and fitting > 0.9 * len(articles) and (plain < len(articles) or any(english)):
        options.append("a_an")
    return tuple(options)
