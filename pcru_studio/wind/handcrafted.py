"""A handcrafted generator of wind forecasts, in the manner of SumTime-Hybrid. It is not trained.

The microplanner decides what each segment's phrase holds, and the realiser puts that into words.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.records.readers import Record, reader_of
from pcru_studio.engine.systems.record_system import RecordSystem
from pcru_studio.engine.systems.registry import SystemKind
from .reader import WIND
from .vectors import VARIABLE

_SOON_HOURS = 3
_GRADUAL_HOURS = 15
_KNOTS_A_POINT = 6  # a change of speed that is as much news as a turn of one compass point
_POINT = 22.5  # degrees

_TURNS = {"clock": "veering", "counterclock": "backing"}
_CHANGES = {"up": "increasing", "down": "easing"}
_NAMES = {"VAR": "variable", "CVAR": "cyclonic variable"}
_TIMES = (  # for every third hour, from midnight
    *("by late evening", "in the early hours", "by early morning", "by mid morning"),
    *("by midday", "by mid afternoon", "by early evening", "by mid evening"),
)


@dataclass(frozen=True)
class SegmentWording:
    """What is to be said of one segment. An empty part is left out."""

    segment: Record
    link: str = ""
    adverb: str = ""
    verb: str = ""
    time: str = ""


class Handcrafted(RecordSystem):
    name = "handcrafted"

    def __init__(self, grammar: Grammar) -> None:
        if reader_of(grammar.input) != WIND:
            raise InputError(
                "The handcrafted system writes only wind forecasts, so the grammar's input line "
                "must use the wind reader. Choose another system."
            )
        super().__init__(self.name, grammar)

    def describe(self, records: Sequence[Record]) -> str:
        return " ".join(map(realise, plan(records))).upper()


_KIND = SystemKind(
    "Handcrafted",
    "Every phrase and decision",
    train=lambda grammar, *_: Handcrafted(grammar),
    dump=lambda _: {},
    load=lambda grammar, _: Handcrafted(grammar),
    colour="#b5446e",
    reader=WIND,
)
WIND_SYSTEMS = {Handcrafted.name: _KIND}


def plan(segments: Sequence[Record]) -> list[SegmentWording]:
    """The microplanner. The first segment is the wind as it stands, with no verb or time."""
    full = [_phrase(each, at) if at else SegmentWording(each) for at, each in enumerate(segments)]
    return [full[0], *map(_elided, full[1:], full)]


def realise(phrase: SegmentWording) -> str:
    segment = phrase.segment
    gusts = "-".join(filter(None, (segment["gust_low"], segment["gust_high"])))
    wind = _direction(segment), _speed(segment), gusts and f"gusts {gusts}"
    return " ".join(filter(None, (phrase.link, phrase.adverb, phrase.verb, *wind, phrase.time)))


def _phrase(segment: Record, place: int) -> SegmentWording:
    hours = int(segment["hours"]) if segment["hours"] else None
    phrase = SegmentWording(segment, "then" if place == 2 else "", verb=_verb(segment))
    if place == 1 and hours is not None and hours <= _SOON_HOURS:
        return replace(phrase, adverb="soon")
    gradual = phrase.verb and hours is not None and hours >= _GRADUAL_HOURS
    return replace(phrase, adverb="gradually" if gradual else "", time=_time(segment["time"]))


def _elided(phrase: SegmentWording, before: SegmentWording) -> SegmentWording:
    """Leave out a verb or a time that the phrase before has just said."""
    if phrase.verb and phrase.verb == before.verb:
        phrase = replace(phrase, link="and", adverb="", verb="")
    return replace(phrase, time="") if phrase.time == before.time else phrase


def _verb(segment: Record) -> str:
    """One verb, for the larger of the two changes."""
    turn, change = _TURNS.get(segment["turn"]), _CHANGES.get(segment["speed_change"])
    if segment["point"] in VARIABLE:
        return "falling" if segment["speed_change"] == "down" else "becoming"
    if turn and change:
        points = round(int(segment["turn_step"]) / _POINT * 2) / 2
        return change if int(segment["speed_step"]) > _KNOTS_A_POINT * points else turn
    return turn or change or ("becoming" if segment["point"] or _speed(segment) else "with")


def _time(stamp: str) -> str:
    if not stamp:
        return ""
    minutes = 60 * int(stamp[:2]) + int(stamp[2:])
    return _TIMES[(minutes + 90) // 180 % len(_TIMES)]


def _direction(segment: Record) -> str:
    points = [_NAMES.get(p, p.lower()) for p in (segment["point"], segment["end_point"]) if p]
    direction = "-".join(points)
    if len(direction) == 1:  # a lone letter is easily missed
        direction += "'ly"
    if "or_variable" in segment["qualifier"]:
        direction = f"variable or {direction}"
    return f"mainly {direction}" if "mainly" in segment["qualifier"] else direction


def _speed(segment: Record) -> str:
    low, high = segment["low"], segment["high"]
    if low and high:
        return f"{low}-{high}"
    return f"{low} or less" if low else high and f"less than {high}"
