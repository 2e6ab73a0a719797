"""Generating in every mode: for one input with its trace, and for many to compare lengths."""

import time
from bisect import bisect_left
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from pcru_studio.engine.corpus.decimal_marks import as_typed
from pcru_studio.engine.corpus.inputs import as_read
from pcru_studio.engine.corpus.length import count_words
from pcru_studio.engine.corpus.markup import Markup, markup_of, plain_text, visible
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.corpus.tokens import match_key, tokenise
from pcru_studio.engine.errors import InputError, PcruError
from pcru_studio.engine.expansion.example_input import example_input
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.expansion.field_warnings import input_warnings
from pcru_studio.engine.expansion.forms import Form, FormReader
from pcru_studio.engine.forest.pin import Place
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.modes import ALL_MODES, MODES
from pcru_studio.engine.progress import Progress
from pcru_studio.engine.records.readers import reader_of
from pcru_studio.engine.systems.model_file import parse_model
from pcru_studio.engine.systems.registry import SYSTEMS, System, text_names
from pcru_studio.engine.systems.written_markup import written_markup
from pcru_studio.evaluation.presentation.blind_texts import SourceText
from pcru_studio.evaluation.presentation.form_to_row import editable_input
from pcru_studio.evaluation.presentation.rendering import Rendering
from .checking import GrammarFiles, load
from .steps import ShownChoice as ShownChoice
from .steps import Stretch, shown_choices
from .training import ModelFile

HUMAN = "human"  # the name of the corpus's own text, where it is listed with the modes
MODE_HINTS = {
    HUMAN: "The corpus's text for this input.",
    "greedy": "Takes the likeliest rule at each choice.",
    "roulette": "Takes each rule in proportion to its probability.",
    "viterbi": "Takes the likeliest derivation as a whole.",
    "ngram": "Takes the text that the n-gram model likes best.",
    "random": "Takes each rule equally often.",
    "consensus": "Takes, among samples, the text that has most in common with the others.",
    **{
        name: f"{kind.title}. It uses no rule."
        for name, kind in SYSTEMS.items()
        if not kind.uses_rules
    },
}


class Override(NamedTuple):
    """A rule that one mode must take at one place in its derivation."""

    mode: str
    place: Place
    rule: str


@dataclass(frozen=True)
class GenerationRequest:
    """What to generate from: the typed input, or else the row's, or else the grammar's example."""

    row: Row | None
    typed: str | None
    as_form: bool
    seed: int
    modes: tuple[str, ...] = MODES
    overrides: tuple[Override, ...] = ()
    decimal_commas: frozenset[str] = frozenset()  # of the corpus, for typed cells
    provisional: bool = False  # the studio supplied `typed`, and the rules may have outgrown it

    @property
    def stamp(self) -> Hashable:
        row = self.row and (self.row.input, self.row.text, tuple(self.row.columns.items()))
        asked = self.typed, self.as_form, self.seed, self.modes, self.overrides
        return row, asked, self.decimal_commas, self.provisional


@dataclass(frozen=True)
class Output:
    mode: str
    text: str = ""
    problem: str = ""
    seconds: float | None = None
    words: tuple[Stretch, ...] = ()
    word_choices: tuple[int, ...] = ()  # for each word, the choice of the rule that holds it
    choices: tuple[ShownChoice, ...] = ()
    differences: tuple[Stretch, ...] = ()  # from the first of the texts that are shown together
    rendering: Rendering | None = None  # None for a plain text
    markup: Markup = ""

    @property
    def plain(self) -> str:
        return self.rendering.plain if self.rendering else self.text

    @property
    def length(self) -> int:
        return count_words(self.text, self.markup)

    def words_of(self, stretch: Stretch) -> str:
        """Some of the text as a reader sees it."""
        shown, offsets = visible(self.text, self.markup)
        start, end = (bisect_left(offsets, at) for at in stretch)
        return " ".join(shown[start:end].split())


@dataclass(frozen=True, eq=False)
class Outputs:
    input: str  # as it could be typed
    trained: bool
    texts: tuple[Output, ...] = ()
    problem: str = ""  # why no mode has a text
    failure: Failure | None = None  # the same in detail, if the rules are the cause
    row: Row = field(default_factory=Row)  # the input, as a row
    warnings: tuple[str, ...] = ()  # of the fields of an input that was typed

    def of(self, mode: str) -> Output:
        return next((output for output in self.texts if output.mode == mode), Output(mode))


@dataclass(frozen=True, eq=False)
class Lengths:
    rows: Sequence[int]
    texts: Mapping[str, Sequence[str]]  # by mode, one for each row, without markup
    means: Mapping[str, float]


def generate(
    files: GrammarFiles, file: ModelFile | None, request: GenerationRequest, progress: Progress
) -> Outputs:
    """The texts of an input. Where nobody chose it and it has none, those of an example."""
    outputs, row = _generate(files, file, request, progress), request.row
    lacks_input = request.typed is None and row and not _forms(files).has_input(row)
    if outputs.problem and (request.provisional or lacks_input):
        instead = _generate(files, file, replace(request, row=None, typed=None), progress)
        return outputs if instead.problem and outputs.failure else instead
    return outputs


def _generate(
    files: GrammarFiles, file: ModelFile | None, request: GenerationRequest, progress: Progress
) -> Outputs:
    system, row, typed = generator(files, file), request.row, request.typed
    grammar, reader = system.grammar, reader_of(system.grammar.input)
    if typed is None and not (row and (not grammar.input or _forms(files).has_input(row))):
        row, typed = None, _example(files)
    given = as_read(row, grammar.input) if row and typed is None else Row(input=typed or "")
    outputs = Outputs(editable_input(given), file is not None, row=given)
    try:
        form = system.form(given) if typed is None else _read(files, system, typed, request)
        commas_apply = request.decimal_commas and len(form.records) == 1
        if typed and commas_apply and reader and reader.reads_cells:
            [cells] = reader.read(typed, {})
            filled = {name: cell for name, cell in cells.items() if cell}
            given = Row(columns=as_typed(filled, request.decimal_commas))
            form, outputs = system.form(given), replace(outputs, row=given)
        if request.typed is not None:
            outputs = replace(
                outputs, warnings=tuple(input_warnings(grammar.input, form.records, grammar.lets))
            )
        model = system.rule_model
        if model and isinstance(failure := model.expander.attempt(form), Failure):
            return replace(outputs, problem=failure.message, failure=failure)
    except PcruError as error:
        return replace(outputs, problem=str(error))
    texts = [Output(HUMAN, row.text)] if row and row.text else []
    names = text_names(system, request.modes)
    for done, name in enumerate(names):
        progress(done, len(names))
        try:
            texts.append(_output(system, form, name, request))
        except PcruError as error:
            texts.append(Output(name, problem=str(error)))
    texts = [_rendered(system, output) for output in texts]
    marked = (replace(t, differences=_shown_differences(t, texts[0].plain)) for t in texts)
    return replace(outputs, texts=tuple(marked))


def measure_lengths(
    files: GrammarFiles, file: ModelFile, rows: Mapping[int, Row], seed: int, progress: Progress
) -> Lengths:
    """Each mode's texts and their mean length, over the rows for which every mode has a text."""
    system = generator(files, file)
    names = text_names(system, MODES)
    made: dict[int, list[str]] = {}
    for done, (number, row) in enumerate(rows.items()):
        progress(done, len(rows))
        with suppress(PcruError):
            form = system.form(row)
            made[number] = [row.text, *(system.generate(form, _mode(n), seed) for n in names)]
    written = zip((HUMAN, *names), zip(*made.values(), strict=True), strict=bool(made))
    texts = {name: [plain_text(t, _markup(system, name)) for t in own] for name, own in written}
    means = {name: fmean(map(count_words, own)) for name, own in texts.items()}
    return Lengths(list(made), texts, means)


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


def _shown_differences(output: Output, reference: str) -> tuple[Stretch, ...]:
    """As `differences`, among the words that are shown, since markup is no part of the wording."""
    found = differences(plain := output.plain, reference)
    return tuple(map(output.rendering.places(plain).source, found)) if output.rendering else found


def _markup(system: System, name: str) -> Markup:
    return markup_of(system.grammar.output) if name == HUMAN else written_markup(system)


def _rendered(system: System, output: Output) -> Output:
    source = SourceText(output.text, _markup(system, output.mode), from_corpus=output.mode == HUMAN)
    return replace(output, rendering=source.rendering, markup=source.markup)


@lru_cache(maxsize=8)
def generator(files: GrammarFiles, file: ModelFile | None) -> System:
    """The newest rules with the last counts, so that an edit shows before training catches up."""
    if file is None:
        return Model(load(files))
    return _trained(file).with_grammar(load(files))


@lru_cache(maxsize=8)
def _trained(file: ModelFile) -> System:
    return parse_model(file.text, "The trained model")


@lru_cache(maxsize=1)
def _forms(files: GrammarFiles) -> FormReader:
    return FormReader(load(files))


@lru_cache(maxsize=1)
def _example(files: GrammarFiles) -> str:
    expander = Expander(load(files))
    return example_input(load(files), lambda text: expander.expand(expander.forms.read(text)))


def _mode(name: str) -> str:
    """The mode to ask for. A text may be named after a system, which has no modes."""
    return name if name in ALL_MODES else MODES[0]


def _read(files: GrammarFiles, system: System, text: str, request: GenerationRequest) -> Form:
    if request.as_form:
        return _forms(files).parse(text)
    if system.grammar.input and not text.strip():
        raise InputError(f"Type an input, such as {_example(files)}")
    return system.form(text)


def _output(system: System, form: Form, name: str, request: GenerationRequest) -> Output:
    mode, seed = _mode(name), request.seed

    def timed() -> tuple[str, float]:
        """For a second run, or the first mode's time would include filling the shared caches."""
        started = time.perf_counter()
        return system.generate(form, mode, seed), time.perf_counter() - started

    if (model := system.rule_model) is None:
        system.generate(form, mode, seed)
        text, seconds = timed()
        return Output(name, text, seconds=seconds)
    forced = {each.place: each.rule for each in request.overrides if each.mode == mode}
    realised, seconds = model.realise(form, mode, seed, forced, with_closed=True), timed()[1]
    choices = shown_choices(model, form, realised)
    words, word_choices = [], []
    for start, end, choice in realised.words:
        if choice is not None and start < end:
            words.append((start, end))
            word_choices.append(choice)
    return Output(mode, realised.text, "", seconds, (*words,), (*word_choices,), (*choices,))
