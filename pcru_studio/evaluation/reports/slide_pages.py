"""Slides as HTML: alone, to step through, or as the examples of a report."""

from collections.abc import Sequence
from typing import Any

from pcru_studio.evaluation.presentation.domains import INKS, picture_of
from pcru_studio.evaluation.presentation.slides import Slide, letter
from pcru_studio.evaluation.reports.colours import colour
from pcru_studio.evaluation.templates import fill_template

_INKS = {ink: f"var(--{ink})" for ink in INKS} | {
    "selection": "var(--lit)",
    "warning": "var(--caution)",
}


def slide_values(slide: Slide) -> dict[str, Any]:
    """What the `slide` macro takes. The drawing escapes its own text."""
    input_form = slide.input_form
    picture = picture_of(input_form) if input_form else None
    texts = [
        {
            "name": slide_text.name,
            "title": slide_text.title,
            "letter": letter(place),
            "colour": colour(slide_text.name),
            "problem": slide_text.problem,
            "pieces": [
                (
                    text,
                    " ".join(f"{line}." for line in input_form.facts(phrase.cells))
                    if phrase and input_form
                    else "",
                )
                for text, phrase in slide_text.pieces()
            ],
        }
        for place, slide_text in enumerate(slide.texts)
    ]
    return {
        "facts": input_form.facts() if input_form else [slide.row.input],
        "drawing": picture.svg(520, 250, 15, _INKS) if picture else "",
        "problem": slide.problem,
        "sayings": texts,
    }


def slides_page(title: str, slides: Sequence[Slide], *, hidden: bool, synthetic: bool) -> str:
    values = list(map(slide_values, slides))
    return fill_template(
        "slides.html", title=title, slides=values, hidden=hidden, synthetic=synthetic
    )
