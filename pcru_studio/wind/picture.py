"""A picture of any input that gives a wind: arrows and bands of speed, part by part."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from pcru_studio.engine.grammar.values import number
from pcru_studio.evaluation.presentation.domains import Inks
from pcru_studio.evaluation.presentation.input_form import NONE, FormPart, InputForm
from .vectors import POINTS

_LARGEST = 10_000


class PartWind(NamedTuple):
    """One part's wind. A direction or speed holds until a later part states another."""

    time: str
    direction: str
    degrees: float | None  # where the wind comes from
    speeds: Sequence[float]
    gusts: Sequence[float]
    new_direction: bool  # stated in this part, and not carried over
    new_speeds: bool


@dataclass
class WindPicture:
    winds: Sequence[PartWind]
    title: str = "The wind over time"

    def describe(self) -> str:
        return "; then ".join(f"{w.direction} {_range_text(w.speeds)}".strip() for w in self.winds)

    def svg(
        self, width: float, height: float, size: float, inks: Inks, lit: Collection[int] = ()
    ) -> str:
        shapes = "".join(_Drawing(self.winds, width, height, size, inks).shapes(lit))
        label = escape(_printable(self.describe()))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
            f'font-family="sans-serif" role="img" aria-label="{label}">{shapes}</svg>'
        )


def picture(input_form: InputForm) -> WindPicture | None:
    """The picture for a form that asks for a point of the compass and a highest speed."""
    questions = {q.name.casefold(): q for part in input_form.parts[:1] for q in part.questions}
    compass = questions.get("direction")
    if not (compass and "high" in questions and set(POINTS) & set(dict(compass.options))):
        return None

    def shown(part: FormPart, name: str) -> str:
        question = questions.get(name)
        return question.shown(part.value(question.name)).replace(NONE, "") if question else ""

    def amounts(part: FormPart, *names: str) -> list[float]:
        values = (number(shown(part, name)) for name in names)
        return sorted(a for v in values if v and 0 <= (a := float(v.key)) < _LARGEST)

    winds: list[PartWind] = []
    direction, speeds = "", list[float]()
    for at, part in enumerate(input_form.parts):
        stated = shown(part, "direction"), amounts(part, "low", "high")
        direction, speeds = stated[0] or direction, stated[1] or speeds
        gusts = amounts(part, "gust_low", "gust_high", "gust")
        time = shown(part, "time") or input_form.title(at)
        winds.append(
            PartWind(time, direction, _degrees(direction), speeds, gusts, *map(bool, stated))
        )
    return WindPicture(winds)


class _Drawing:
    def __init__(
        self, winds: Sequence[PartWind], width: float, height: float, size: float, inks: Inks
    ) -> None:
        self._winds, self._inks, self._width, self._height = winds, inks, width, height
        self._left = 2.4 * size
        self._step = (width - self._left) / len(winds)
        self._size = min(size, self._step / 4.5)
        self._top, self._bottom = 5.6 * size, height - 1.9 * size
        most = max((x for wind in winds for x in (*wind.speeds, *wind.gusts)), default=1)
        lines = max(2, min(5, int((self._bottom - self._top) / (1.6 * size))))
        ticks = (2, 5, 10, 20, 50, 100, 500, _LARGEST)
        self._tick = next(tick for tick in ticks if most <= tick * lines)
        self._most = self._tick * max(math.ceil(most / self._tick), 1)

    def shapes(self, lit: Collection[int]) -> Iterator[str]:
        for at in lit:
            yield self._box(self._left + at * self._step, 0, self._step, self._height, "selection")
        for speed in range(0, self._most + 1, self._tick):
            y = self._y(speed)
            yield self._box(self._left, y, self._width - self._left, 1, "border")
            yield self._words(self._left / 2, y + self._size / 3, str(speed), "muted")
        for at, wind in enumerate(self._winds):
            x = self._left + (at + 0.5) * self._step
            yield from self._arrow(x, wind)
            yield from self._band(x, wind)
            yield self._words(x, self._height - 0.5 * self._size, wind.time, "muted")

    def _arrow(self, x: float, wind: PartWind) -> Iterator[str]:
        ink = "accent" if wind.new_direction else "muted"
        place = f"translate({x:.1f} {1.6 * self._size:.1f}) scale({self._size / 16:.2f})"
        if wind.degrees is not None:
            yield (  # it points downwind
                f'<path transform="{place} rotate({wind.degrees:g})" fill="{self._inks[ink]}" '
                'd="M-3 -20H3V5H11L0 21L-11 5H-3Z"/>'
            )
        elif wind.direction:
            yield (
                f'<circle transform="{place}" r="14" fill="none" stroke="{self._inks[ink]}" '
                'stroke-width="4" stroke-dasharray="7 4"/>'
            )
        yield self._words(
            x, 4 * self._size, wind.direction, "text" if wind.new_direction else "muted"
        )

    def _band(self, x: float, wind: PartWind) -> Iterator[str]:
        start, width = x - 0.44 * self._step, 0.88 * self._step
        if wind.speeds:
            top, bottom = self._y(wind.speeds[-1]) - 2, self._y(wind.speeds[0]) + 2
            yield self._box(start, top, width, bottom - top, "bar" if wind.new_speeds else "border")
            # Under the band, clear of the gusts, unless the axis is in the way.
            room = self._bottom - bottom > 1.2 * self._size
            y = bottom + 1.05 * self._size if room else top - 0.3 * self._size
            yield self._words(
                x, y, _range_text(wind.speeds), "text" if wind.new_speeds else "muted"
            )
        for gust in wind.gusts:
            yield (
                f'<path d="M{start:.1f} {self._y(gust):.1f}h{width:.1f}" stroke-width="3" '
                f'stroke="{self._inks["warning"]}" stroke-dasharray="8 5"/>'
            )
        if wind.gusts:
            y = self._y(wind.gusts[-1]) - 0.4 * self._size
            yield self._words(x, y, f"gusts {_range_text(wind.gusts)}", "warning")

    def _y(self, speed: float) -> float:
        return self._bottom - (self._bottom - self._top) * speed / self._most

    def _box(self, x: float, y: float, width: float, height: float, ink: str) -> str:
        return (
            f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="3" '
            f'fill="{self._inks[ink]}"/>'
        )

    def _words(self, x: float, y: float, text: str, ink: str) -> str:
        room = int(self._step / (0.52 * self._size))
        text = _printable(text if len(text) <= room else text[: room - 1] + "…")
        return (
            f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="middle" font-size="{self._size:.0f}" '
            f'fill="{self._inks[ink]}">{escape(text)}</text>'
        )


def _degrees(direction: str) -> float | None:
    """The middle of the points of the compass that a direction names."""
    angles = [math.tau * POINTS.index(w) / 16 for w in direction.upper().split() if w in POINTS]
    east, north = sum(map(math.sin, angles)), sum(map(math.cos, angles))
    if math.hypot(east, north) < 0.01:
        return None
    return round(math.degrees(math.atan2(east, north)) % 360, 2)


def _printable(text: str) -> str:
    """XML cannot hold control characters, even escaped."""
    return "".join(filter(str.isprintable, text))


def _range_text(amounts: Sequence[float]) -> str:
    return "–".join(f"{amount:g}" for amount in dict.fromkeys(amounts))
