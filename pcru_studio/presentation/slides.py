"""One input with its texts, ready to be shown."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from pcru_studio.corpus.rows import Row
from pcru_studio.errors import InputError, PcruError
from pcru_studio.presentation.phrases import Phrase, matched, traced
from pcru_studio.presentation.questions import Sheets
from pcru_studio.presentation.sheet import Sheet
from pcru_studio.systems.blinding import common_styles
from pcru_studio.systems.registry import System

NO_TEXT = "It has no text for this data yet."


@dataclass(frozen=True)
class Speaker:
    name: str
    title: str  # in plain words
    model: System | None = None  # None for the row's own text
    mode: str = "greedy"


@dataclass(frozen=True)
class Saying:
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
    sheet: Sheet | None  # None if the input cannot be read
    sayings: Sequence[Saying]
    problem: str = ""


def make_slide(sheets: Sheets, row: Row, speakers: Sequence[Speaker], seed: int) -> Slide:
    try:
        sheet = sheets.of(row)
    except PcruError as error:
        return Slide(row, None, (), f"{str(error).partition('. ')[0].rstrip('.')}.")
    sayings = [_saying(each, sheet, row, seed) for each in speakers if each.model or row.text]
    return Slide(row, sheet, sayings)


def hide_sources(slides: Sequence[Slide], seed: int) -> list[Slide]:
    """Neither the order of the texts, their case, their spacing nor their phrases tell whose."""
    names = {each.name for slide in slides for each in slide.sayings}
    texts = ({each.name: each.original for each in slide.sayings} for slide in slides)
    styles = common_styles([[own.get(name, "") for name in sorted(names)] for own in texts])
    hidden = []
    for slide, style in zip(slides, styles, strict=True):
        sayings, row = [], slide.row
        for each in slide.sayings:
            assert slide.sheet
            text = style(each.original)
            sayings.append(replace(each, text=text, phrases=matched(slide.sheet, text)))
        Random(f"{seed} {row.input} {list(row.columns.values())}").shuffle(sayings)
        hidden.append(replace(slide, sayings=sayings))
    return hidden


def facts(sheets: Sheets, row: Row) -> list[str]:
    """An input in plain words or, if it cannot be read, as it was typed."""
    with suppress(PcruError):
        return sheets.of(row).facts()
    return [row.input]


def letter(place: int) -> str:
    """What a text is called while its source is hidden."""
    return f"Text {chr(ord('A') + place) if place < 26 else place + 1}"


def _saying(speaker: Speaker, sheet: Sheet, row: Row, seed: int) -> Saying:
    said, model = Saying(speaker.name, speaker.title), speaker.model
    if model is None:
        return replace(said, text=row.text, original=row.text, phrases=matched(sheet, row.text))
    try:
        form = model.form(row)
        realised = model.realise(form, speaker.mode, seed)
    except PcruError as error:
        # Any other message speaks of rules.
        return replace(said, problem=str(error) if type(error) is InputError else NO_TEXT)
    said = replace(said, text=realised.text, original=realised.text)
    if realised.choices and len(form.records or form.items) == len(sheet.parts):
        return replace(said, phrases=traced(model.grammar, form, sheet, realised))
    return replace(said, phrases=matched(sheet, realised.text))
