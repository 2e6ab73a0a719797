"""Slides as HTML: alone, to step through, or as the examples of a report."""

from collections.abc import Sequence
from typing import Any

from pcru_studio.evaluation.presentation.domains import INKS, picture_of
from pcru_studio.evaluation.presentation.rendering import render
from pcru_studio.evaluation.presentation.slides import Slide, SlideText, letter
from pcru_studio.evaluation.templates import fill_template
from .colours import colour

_CSS_NAMES = {"selection": "lit", "warning": "caution"}  # where they differ from the theme's
_INKS = {ink: f"var(--{_CSS_NAMES.get(ink, ink)})" for ink in INKS}


def slide_values(slide: Slide) -> dict[str, Any]:
    """What the templates' `slide` macro takes. The drawing and the texts are safe HTML."""
    form = slide.input_form
    picture = picture_of(form) if form else None

    def shown(text: SlideText) -> str:
        facts = ((each[:2], form.facts(each.cells) if form else []) for each in text.phrases)
        titles = ((stretch, " ".join(f"{line}." for line in lines)) for stretch, lines in facts)
        return (text.rendering or render(text.text, "")).with_titles(titles)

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
        "facts": form.facts() if form else [slide.row.input],
        "drawing": picture.svg(520, 250, 15, _INKS) if picture else "",
        "problem": slide.problem,
        "texts": texts,
    }


def slides_page(title: str, slides: Sequence[Slide], *, hidden: bool, synthetic: bool) -> str:
    values = list(map(slide_values, slides))
    return fill_template(
        "slides.html", title=title, slides=values, hidden=hidden, synthetic=synthetic
    )
