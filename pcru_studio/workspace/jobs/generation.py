"""Generating in every mode: for one input with its trace, and for many to compare lengths."""

import time
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from statistics import fmean

import regex

from pcru_studio.corpus.rows import Row
from pcru_studio.corpus.tokens import UNSPACED, match_key, tokenise
from pcru_studio.errors import InputError, PcruError
from pcru_studio.expansion.forms import Form
from pcru_studio.model.generator import Model
from pcru_studio.model.modes import MODES
from pcru_studio.model.realisation import Realisation
from pcru_studio.model.rule_counts import RuleCounts
from pcru_studio.progress import Progress
from pcru_studio.systems.model_file import parse_model
from pcru_studio.workspace.jobs.checking import GrammarFiles, example_input, load
from pcru_studio.workspace.jobs.training import ModelFile
from pcru_studio.workspace.jobs.treebanking import Stretch

HUMAN = "human"  # stands beside the modes for the corpus's own text
MODE_HINTS = {
    HUMAN: "The corpus's text for this input.",
    "greedy": "Takes the likeliest rule at each choice.",
    "roulette": "Takes each rule in proportion to its probability.",
    "viterbi": "Takes the likeliest derivation as a whole.",
    "ngram": "Takes the text that the n-gram model likes best.",
    "random": "Takes each rule equally often.",
}
_WORD = regex.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")


@dataclass(frozen=True)
class Request:
    """`typed` stands in for the row's input. With neither, the grammar's example is used."""

    row: Row | None
    typed: str | None
    as_form: bool
    seed: int

    @property
    def stamp(self) -> Hashable:
        row = self.row and (self.row.input, self.row.text, tuple(self.row.columns.items()))
        return row, self.typed, self.as_form, self.seed


@dataclass(frozen=True)
class Option:
    rule: str
    probability: float
    count: float


@dataclass(frozen=True)
class Choice:
    symbol: str
    rule: str
    options: tuple[Option, ...]
    stretch: Stretch
    wider: int | None  # the nearest choice above it that had rivals


@dataclass(frozen=True)
class Output:
    mode: str
    text: str = ""
    problem: str = ""
    seconds: float | None = None
    words: tuple[Stretch, ...] = ()
    makers: tuple[int, ...] = ()  # for each word, the nearest choice that had rivals
    choices: tuple[Choice, ...] = ()
    differences: tuple[Stretch, ...] = ()  # from the first text beside it

    @property
    def length(self) -> int:
        return count_words(self.text)

    @property
    def shape(self) -> list[str]:
        return [choice.rule for choice in self.choices]


@dataclass(frozen=True, eq=False)
class Outputs:
    input: str  # as it could be typed
    trained: bool
    texts: tuple[Output, ...] = ()
    problem: str = ""  # why no mode has a text

    def of(self, mode: str) -> Output:
        return next((output for output in self.texts if output.mode == mode), Output(mode))


@dataclass(frozen=True, eq=False)
class Lengths:
    rows: Sequence[int]
    texts: Mapping[str, Sequence[str]]  # by mode, one for each row
    means: Mapping[str, float]


def count_words(text: str) -> int:
    """What stands between spaces, but not a mark alone. Each Han character is a word."""
    return sum(any(map(str.isalnum, word)) for word in _WORD.findall(text))


def compare(
    files: GrammarFiles, file: ModelFile | None, request: Request, progress: Progress
) -> Outputs:
    model, row, typed = _model(files, file), request.row, request.typed
    usable = row and (model.expander.forms.has_input(row) or not model.grammar.input)
    if typed is None and not (row and usable):
        row, typed = None, example_input(model.grammar)
    outputs = Outputs(_as_typed(row) if row and typed is None else typed or "", file is not None)
    try:
        form = model.form(row) if row and typed is None else _read(model, outputs.input, request)
        model.expander.expand(form)
    except PcruError as error:
        return replace(outputs, problem=str(error))
    texts = [Output(HUMAN, row.text)] if row and row.text else []
    for done, mode in enumerate(MODES):
        progress(done, len(MODES))
        try:
            realised = model.realise(form, mode, request.seed)
            # Time a second go, or the first mode would pay for what all five then share.
            started = time.perf_counter()
            model.generate(form, mode, request.seed)
            seconds = time.perf_counter() - started
            texts.append(_output(model, mode, realised, seconds))
        except PcruError as error:
            texts.append(Output(mode, problem=str(error)))
    marked = (replace(t, differences=differences(t.text, texts[0].text)) for t in texts)
    return replace(outputs, texts=tuple(marked))


def measure(
    files: GrammarFiles, file: ModelFile, rows: Mapping[int, Row], seed: int, progress: Progress
) -> Lengths:
    """Over the rows for which every mode has a text."""
    model = _model(files, file)
    made: dict[int, list[str]] = {}
    for done, (number, row) in enumerate(rows.items()):
        progress(done, len(rows))
        with suppress(PcruError):
            form = model.form(row)
            made[number] = [row.text, *(model.generate(form, mode, seed) for mode in MODES)]
    texts = dict(zip((HUMAN, *MODES), zip(*made.values(), strict=True), strict=bool(made)))
    return Lengths(list(made), texts, {m: fmean(map(count_words, t)) for m, t in texts.items()})


def differences(text: str, reference: str) -> tuple[Stretch, ...]:
    """The runs of tokens in a text that do not line up with any in the reference."""
    tokens = tokenise(text)
    keys = [[match_key(token.text) for token in each] for each in (tokens, tokenise(reference))]
    steps = SequenceMatcher(None, keys[0], keys[1]).get_opcodes()
    return tuple(
        (tokens[first].start, tokens[last - 1].end)
        for step, first, last, _, _ in steps
        if step in ("replace", "delete")
    )


@lru_cache(maxsize=1)
def _model(files: GrammarFiles, file: ModelFile | None) -> Model:
    """The newest rules with the last counts, so that an edit shows before training catches up."""
    grammar = load(files)
    if file is None:
        return Model(grammar)
    last = _trained(file)
    return Model(grammar, RuleCounts.from_texts(grammar, last.counts.by_text()), last.ngram)


@lru_cache(maxsize=1)
def _trained(file: ModelFile) -> Model:
    return parse_model(file.text, "The trained model")


def _read(model: Model, text: str, request: Request) -> Form:
    if request.as_form:
        return model.expander.forms.parse(text)
    if model.grammar.input and not text.strip():
        raise InputError(f"Type an input, such as {example_input(model.grammar)}")
    return model.form(text)


def _as_typed(row: Row) -> str:
    return row.input or ", ".join(f"{name}={cell}" for name, cell in row.columns.items() if cell)


def _output(model: Model, mode: str, realised: Realisation, seconds: float) -> Output:
    rules, counts = model.grammar.rules, model.counts.counts
    choices: list[Choice] = []
    nearest: list[int | None] = []  # the choice itself or one above it that had rivals
    for number, made in enumerate(realised.choices):
        wider = None if made.parent is None else nearest[made.parent]
        nearest.append(number if len(made.options) > 1 else wider)
        options = tuple(Option(rules[r].text, p, counts[r]) for r, p in made.options)
        stretch = (made.start, made.end)
        choices.append(Choice(made.symbol, rules[made.rule].text, options, stretch, wider))
    words, makers = [], []
    for start, end, choice in realised.words:
        if choice is not None and start < end:
            words.append((start, end))
            makers.append(choice if (maker := nearest[choice]) is None else maker)
    return Output(mode, realised.text, "", seconds, tuple(words), tuple(makers), tuple(choices))
