"""Slides as HTML: alone, to step through, or as the examples of a report."""

from collections.abc import Sequence
from typing import Any

from pcru_studio.evaluation.templates import fill_template
from pcru_studio.presentation import picture
from pcru_studio.presentation.slides import Slide, letter
from pcru_studio.reporting.colours import colour

_INKS = {ink: f"var(--{ink})" for ink in picture.INKS} | {
    "selection": "var(--lit)",
    "warning": "var(--caution)",
}


def slide_values(slide: Slide) -> dict[str, Any]:
    """What the `slide` macro takes. The drawing escapes its own text."""
    sheet = slide.sheet
    winds = picture.moments(sheet) if sheet else []
    sayings = [
        {
            "name": saying.name,
            "title": saying.title,
            "letter": letter(place),
            "colour": colour(saying.name),
            "problem": saying.problem,
            "pieces": [
                (
                    text,
                    " ".join(f"{line}." for line in sheet.facts(phrase.cells))
                    if phrase and sheet
                    else "",
                )
                for text, phrase in saying.pieces()
            ],
        }
        for place, saying in enumerate(slide.sayings)
    ]
    return {
        "facts": sheet.facts() if sheet else [slide.row.input],
        "drawing": picture.draw(winds, 520, 250, 15, _INKS) if winds else "",
        "problem": slide.problem,
        "sayings": sayings,
    }


def slides_page(title: str, slides: Sequence[Slide], *, hidden: bool, synthetic: bool) -> str:
    values = list(map(slide_values, slides))
    return fill_template(
        "slides.html", title=title, slides=values, hidden=hidden, synthetic=synthetic
    )
