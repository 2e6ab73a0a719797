"""One input with its texts, ready to be shown."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError, PcruError
from pcru_studio.engine.systems.registry import System
from pcru_studio.evaluation.blinding import blinding_rewrites
from .form_builder import FormBuilder
from .input_form import InputForm
from .phrases import Phrase, match_phrases, trace_phrases

NO_TEXT = "It has no text for this data yet."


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

    def pieces(self) -> Iterator[tuple[str, Phrase | None]]:
        """All of the text, cut at the ends of its phrases."""
        done = 0
        for phrase in self.phrases:
            yield self.text[done : phrase.start], None
            yield self.text[phrase.start : phrase.end], phrase
            done = phrase.end
        yield self.text[done:], None


@dataclass(frozen=True, eq=False)
class Slide:
    row: Row
    input_form: InputForm | None  # None if the input cannot be read
    texts: Sequence[SlideText]
    problem: str = ""


def make_slide(builder: FormBuilder, row: Row, sources: Sequence[SlideSource], seed: int) -> Slide:
    try:
        input_form = builder.of(row)
    except PcruError as error:
        return Slide(row, None, (), f"{str(error).partition('. ')[0].rstrip('.')}.")
    texts = [_text_of(each, input_form, row, seed) for each in sources if each.model or row.text]
    return Slide(row, input_form, texts)


def hide_sources(slides: Sequence[Slide], seed: int) -> list[Slide]:
    """Shuffle the texts and write them alike, so that not even their phrases tell whose."""
    names = {each.name for slide in slides for each in slide.texts}
    by_name = ({each.name: each.original for each in slide.texts} for slide in slides)
    rewrites = blinding_rewrites([[own.get(name, "") for name in sorted(names)] for own in by_name])
    hidden = []
    for slide, rewrite in zip(slides, rewrites, strict=True):
        texts, row = [], slide.row
        for each in slide.texts:
            assert slide.input_form
            text = rewrite(each.original)
            texts.append(replace(each, text=text, phrases=match_phrases(slide.input_form, text)))
        Random(f"{seed} {row.input} {list(row.columns.values())}").shuffle(texts)
        hidden.append(replace(slide, texts=texts))
    return hidden


def facts(builder: FormBuilder, row: Row) -> list[str]:
    """An input in plain words or, if it cannot be read, as it was typed."""
    with suppress(PcruError):
        return builder.of(row).facts()
    return [row.input]


def letter(place: int) -> str:
    """What a text is called while its source is hidden."""
    return f"Text {chr(ord('A') + place) if place < 26 else place + 1}"


def _text_of(source: SlideSource, input_form: InputForm, row: Row, seed: int) -> SlideText:
    text, phrases = row.text, None
    if model := source.model:
        try:
            form = model.form(row)
            realised = model.realise(form, source.mode, seed)
        except PcruError as error:
            # Any other message speaks of rules.
            problem = str(error) if type(error) is InputError else NO_TEXT
            return SlideText(source.name, source.title, problem=problem)
        text = realised.text
        if realised.choices and len(form.records or form.items) == len(input_form.parts):
            phrases = trace_phrases(model.grammar, form, input_form, realised)
    phrases = phrases or match_phrases(input_form, text)
    return SlideText(source.name, source.title, text, phrases, original=text)
