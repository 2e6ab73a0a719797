"""The form for a wind vector, whose reader works out more fields than anyone would fill in."""

from pcru_studio.evaluation.presentation.domains import DerivedField, ReaderForm
from pcru_studio.evaluation.presentation.input_form import (
    NONE,
    AnswerOption,
    FormPart,
    InputForm,
    Question,
)
from .reader import WIND
from .vectors import MAX_KNOTS, POINTS, VARIABLE, parse_direction, parse_vector

_DERIVED = {
    **dict.fromkeys(("qualifier", "point", "end_point"), DerivedField(("direction",))),
    **dict.fromkeys(("turn", "turn_step"), DerivedField(("direction",), is_change=True)),
    **dict.fromkeys(("speed_change", "speed_step"), DerivedField(("low", "high"), is_change=True)),
    **dict.fromkeys(("pace", "hours"), DerivedField(("time",), is_change=True)),
}
_WORDS = {
    "VAR": "variable",
    "CVAR": "cyclonic",
    "mainly": "mainly",
    "or_variable": "variable or",
    "mainly_or_variable": "mainly variable or",
}
_SPEEDS = {
    "low": "Lowest speed",
    "high": "Highest speed",
    "gust_low": "Gusts from",
    "gust_high": "Gusts up to",
}
_TIMES = tuple(f"{hour:02}00" for hour in range(1, 25))


def _build(vector: str) -> InputForm:
    records = [
        {"direction": segment.direction.spelling if segment.direction else "", "time": segment.time}
        | {name: getattr(segment, name) for name in _SPEEDS}
        for segment in parse_vector(vector if vector.strip() else WIND.example)
    ]
    directions = dict.fromkeys((*POINTS, *VARIABLE, *(record["direction"] for record in records)))
    times = sorted({*_TIMES, *(record["time"] for record in records)})
    knots = f"Knots, from 0 to {MAX_KNOTS}"
    questions = (
        _choice("time", "Time", {t: f"{t[:2]}:{t[2:]}" for t in times if t}),
        _choice("direction", "Direction", {d: _direction_label(d) for d in directions if d}),
        *(
            Question(name, label, numeric=True, hint=knots, unit="knots")
            for name, label in _SPEEDS.items()
        ),
    )
    parts = tuple(FormPart(questions, record) for record in records)
    return InputForm(WIND.name, parts, repeats=True, noun="Period")


def _write(form: InputForm) -> str:
    segments = (
        (
            str(place),
            *("".join(part.value(name).split()) or "-" for name in ("direction", *_SPEEDS)),
            part.value("time") or "NOTIME",
        )
        for place, part in enumerate(form.parts, 1)
    )
    return " ".join(map(" ".join, segments))


def _choice(name: str, label: str, labels: dict[str, str]) -> Question:
    options = map(AnswerOption._make, {"": NONE, **labels}.items())
    return Question(name, label, tuple(options), closed=True)


def _direction_label(spelling: str) -> str:
    direction = parse_direction(spelling)
    assert direction
    points = " to ".join(_WORDS.get(point, point) for point in direction.points)
    return f"{_WORDS.get(direction.qualifier, '')} {points}".strip()


FORM = ReaderForm(WIND.name, _build, _write, _DERIVED)
