"""A corpus's rows as drafting takes them: each text beside the records of its input."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from pcru_studio.engine.corpus.files import require_inputs
from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.corpus.tokens import tokenise
from pcru_studio.engine.errors import InputError, LimitError, require_known
from pcru_studio.engine.progress import Progress
from pcru_studio.engine.records import columns_reader
from pcru_studio.engine.records.readers import READERS, Reader, Record
from .choices import DraftError

FEWEST_ROWS = 5
MOST_WORDS = 140_000  # a larger corpus is sampled: with more, its slips recur enough to be learned
MOST_TOKENS = 400  # in one text
MOST_RECORDS = 40
MOST_FIELDS = 100


class ExampleRow(NamedTuple):
    row: Row
    text: str
    records: list[Record]  # with only the fields that have a value


@dataclass(frozen=True)
class Examples:
    reader: Reader
    rows: list[ExampleRow]
    names: list[str]  # of the fields, in the data's order
    texts_per_input: float  # in the whole corpus
    notes: tuple[str, ...]

    @property
    def in_sequence(self) -> bool:
        return any(len(row.records) > 1 for row in self.rows)


def guess_reader(corpus: Corpus) -> str:
    """The most particular reader that takes nearly all inputs, or else the other columns."""
    inputs = [row.input for row in corpus.rows if row.input.strip()]
    inputs = inputs[:: len(inputs) // 200 + 1]
    # A reader that was registered later is more particular, and wins a tie.
    taken = {name: 0 for name in reversed([*READERS]) if not READERS[name].reads_cells}
    for name in taken:
        for data in inputs:
            with suppress(InputError, LimitError):
                taken[name] += bool(READERS[name].read(data, {}))
    best = max(taken, key=taken.__getitem__)
    fits = 2 * taken[best] > len(inputs)
    return best if fits or not corpus.columns else columns_reader.READER.name


def has_texts(corpus: Corpus) -> bool:
    return any(row.text.strip() for row in corpus.rows)


def read_examples(corpus: Corpus, name: str | None, seed: int, progress: Progress) -> Examples:
    """The rows that have a text or, if none has, all of them."""
    reader, with_texts = _reader(corpus, name), has_texts(corpus)
    every = [row for row in corpus.rows if row.text.strip() or not with_texts]
    rows = _sample(every, seed)
    names: dict[str, str] = {}
    examples, faults = [], []
    for done, row in enumerate(rows):
        progress(done, len(rows))
        try:
            text = " ".join(row.text[: MOST_TOKENS * 50].split())
            if len(text) > MOST_TOKENS and len(tokenise(text)) > MOST_TOKENS:
                raise LimitError(f"The text is over the limit of {MOST_TOKENS} tokens.")
            examples.append(ExampleRow(row, text, _records(reader, row, names)))
        except (InputError, LimitError) as error:
            faults.append(f"line {row.line}: {error}")
        if len(names) > MOST_FIELDS:
            raise LimitError(f"{corpus.name}: the data is over the limit of {MOST_FIELDS} fields.")
    if len(faults) > len(examples):
        raise DraftError(
            f"{corpus.name}: the {reader.name} reader can use only {len(examples):,} of "
            f"{len(rows):,} rows. The first fault is on {faults[0]}"
        )
    if with_texts and len(examples) < FEWEST_ROWS:
        raise DraftError(
            f"{corpus.name}: a draft needs at least {FEWEST_ROWS} rows with data and a text, and "
            f"there are {len(examples)}. Twenty or more give a usable grammar."
        )
    given = {name for row in examples for record in row.records for name in record}
    order = [each for each in reader.fields or names.values() if each in given]
    notes = [f"Left out {len(faults):,} of the rows, such as {faults[0]}"] if faults else []
    per_input = len(every) / max(len({row.shown_input for row in every}), 1)
    return Examples(reader, examples, order, per_input, tuple(notes))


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


def _sample(rows: Sequence[Row], seed: int) -> Sequence[Row]:
    words = sum(min((len(row.text) or len(row.shown_input)) // 5 + 1, MOST_TOKENS) for row in rows)
    if words <= MOST_WORDS:
        return rows
    kept = Random(seed).sample(range(len(rows)), len(rows) * MOST_WORDS // words)
    return [rows[at] for at in sorted(kept)]


def _records(reader: Reader, row: Row, names: dict[str, str]) -> list[Record]:
    # With no reader to take it, a column that is called Data is a field like any other.
    named = {row.headers[0]: row.input} if row.headers[0] and row.columns else {}
    records = reader.read(row.input, {**named, **row.columns})
    if len(records) > MOST_RECORDS:
        raise LimitError(f"The input is over the limit of {MOST_RECORDS} records.")
    return [
        {
            names.setdefault(name.casefold(), name): cell
            for name, cell in record.items()
            if cell and cell not in ("[]", "{}") and "`" not in name
        }
        for record in records
    ]
