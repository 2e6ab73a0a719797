"""Slides as HTML: alone, to step through, or as the examples of a report."""

from collections.abc import Sequence
from typing import Any

from pcru_studio.evaluation.presentation.domains import INKS, picture_of
from pcru_studio.evaluation.presentation.linked_text import linked_html
from pcru_studio.evaluation.presentation.rendering import render
from pcru_studio.evaluation.presentation.slides import Slide, SlideText, letter
from pcru_studio.evaluation.presentation.table_html import tables_html
from pcru_studio.evaluation.presentation.tabulating import Tabulated, tabulate
from pcru_studio.evaluation.templates import fill_template
from .colours import colour

_CSS_NAMES = {"selection": "lit", "warning": "caution"}  # where they differ from the theme's
_INKS = {ink: f"var(--{_CSS_NAMES.get(ink, ink)})" for ink in INKS}


def slide_values(slide: Slide) -> dict[str, Any]:
    """What the templates' `slide` macro takes. Its data, drawing and texts are safe HTML."""
    form = slide.input_form
    picture = picture_of(form) if form else None
    tables, numbers = tabulate(form, slide.units) if form else Tabulated((), {})

    def shown(text: SlideText) -> str:
        phrases = (
            (each[:2], {numbers[cell] for cell in each.cells if cell in numbers})
            for each in text.phrases
        )
        return linked_html(text.rendering or render(text.text, ""), tables, phrases)

    texts = [
        {
            **vars(each),
            "letter": letter(place),
            "colour": colour(each.name),
            "html": shown(each),
        }
        for place, each in enumerate(slide.texts)
    ]
    return {
        "data": tables_html(tables, [] if form else [slide.row.input]),
        "drawing": picture.svg(520, 250, 15, _INKS) if picture else "",
        "problem": slide.problem,
        "texts": texts,
    }


def slides_page(title: str, slides: Sequence[Slide], *, hidden: bool, synthetic: bool) -> str:
    values = list(map(slide_values, slides))
    return fill_template(
        "slides.html", title=title, slides=values, hidden=hidden, synthetic=synthetic
    )
