"""One input with its texts, ready to be shown."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random

from pcru_studio.engine.corpus.markup import Markup, markup_of
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError, NoRealisationError, PcruError
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.systems.registry import System
from pcru_studio.engine.systems.written_markup import written_markup
from .blind_texts import SourceText, blind_rows
from .corpus_phrases import corpus_phrases
from .data_table import DataTable
from .form_builder import FormBuilder
from .grammar_units import Units, grammar_units
from .input_form import AnyCell, InputForm
from .phrases import Phrase, match_phrases, trace_phrases
from .problems import NO_TEXT, bad_value, no_text
from .rendering import Rendering
from .tabulating import tabulate


@dataclass(frozen=True)
class SlideSource:
    name: str
    title: str  # in plain words
    model: System | None = None  # None for the row's own text
    mode: str = "greedy"


@dataclass(frozen=True)
class SlideText:
    name: str
    title: str
    text: str = ""  # as it is shown
    phrases: Sequence[Phrase] = ()
    problem: str = ""
    original: str = ""  # as its source wrote it, which is what a verdict is about
    markup: Markup = ""  # of the original or, if that is a corpus's, of the grammar
    from_corpus: bool = False
    rendering: Rendering | None = None  # None for a plain text
    at_fault: Sequence[AnyCell] = ()  # the cells that the problem is about


@dataclass(frozen=True, eq=False)
class Slide:
    row: Row
    input_form: InputForm | None  # None if the input cannot be read
    texts: Sequence[SlideText]
    problem: str = ""
    units: Units = field(default_factory=dict)


def make_slide(builder: FormBuilder, row: Row, sources: Sequence[SlideSource], seed: int) -> Slide:
    try:
        input_form = builder.of(row)
    except PcruError as error:
        return Slide(row, None, (), f"{str(error).partition('. ')[0].rstrip('.')}.")
    shown = (each for each in sources if each.model or row.text)
    texts = [_text_of(each, input_form, row, seed, builder.grammar) for each in shown]
    return Slide(row, input_form, texts, units=grammar_units(builder.grammar))


def hide_sources(slides: Sequence[Slide], seed: int) -> list[Slide]:
    """Shuffle the texts and write them alike, so that not even their phrases tell whose."""
    names = sorted({each.name for slide in slides for each in slide.texts})
    by_name = (
        {
            each.name: SourceText(each.original, each.markup, each.from_corpus)
            for each in slide.texts
        }
        for slide in slides
    )
    rows = blind_rows([[own.get(name, SourceText("")) for name in names] for own in by_name])
    hidden = []
    for slide, blind in zip(slides, rows, strict=True):
        texts, row = [], slide.row
        for each in slide.texts:
            assert slide.input_form
            text = blind.texts[at := names.index(each.name)]
            rendering = Rendering(blind.documents[at], text, "") if blind.documents else None
            phrases = match_phrases(slide.input_form, text)
            texts.append(replace(each, text=text, phrases=phrases, rendering=rendering))
        Random(f"{seed} {row.input} {list(row.columns.values())}").shuffle(texts)
        hidden.append(replace(slide, texts=texts))
    return hidden


def input_tables(builder: FormBuilder, row: Row) -> tuple[DataTable, ...] | None:
    """An input's tables, or None if it cannot be read."""
    with suppress(PcruError):
        return tabulate(builder.of(row), grammar_units(builder.grammar)).tables
    return None


def letter(place: int) -> str:
    """What a text is called while its source is hidden."""
    return f"Text {chr(ord('A') + place) if place < 26 else place + 1}"


def _text_of(
    source: SlideSource, input_form: InputForm, row: Row, seed: int, grammar: Grammar
) -> SlideText:
    text, phrases, markup = row.text, None, markup_of(grammar.output)
    if model := source.model:
        try:
            form = model.form(row)
            realised = model.realise(form, source.mode, seed)
        except PcruError as error:
            problem, cells = _problem(error, model, row, input_form)
            return SlideText(source.name, source.title, problem=problem, at_fault=cells)
        text = realised.text
        markup = written_markup(model)
        if model.rule_model and len(form.records or form.items) == len(input_form.parts):
            phrases = trace_phrases(model.rule_model, form, input_form, realised)
    else:
        phrases = corpus_phrases(grammar, row, input_form)
    rendering = SourceText(text, markup, from_corpus=not model).rendering
    phrases = phrases or _matched(input_form, text, rendering)
    return SlideText(
        source.name, source.title, text, phrases, "", text, markup, not model, rendering
    )


def _problem(
    error: PcruError, model: System, row: Row, input_form: InputForm
) -> tuple[str, list[AnyCell]]:
    if type(error) is InputError:  # any other message speaks of rules
        return bad_value(str(error), input_form)
    if isinstance(error, NoRealisationError) and model.rule_model:
        failure = model.rule_model.expander.attempt(model.form(row))
        if isinstance(failure, Failure):
            return no_text(failure, input_form)
    return NO_TEXT, []


def _matched(input_form: InputForm, text: str, rendering: Rendering | None) -> list[Phrase]:
    """The values are sought in the words that are shown, where none is escaped or inside a tag."""
    if rendering is None:
        return match_phrases(input_form, text)
    places = rendering.places(plain := rendering.plain)
    return [
        Phrase(*places.source(each[:2]), each.cells) for each in match_phrases(input_form, plain)
    ]
