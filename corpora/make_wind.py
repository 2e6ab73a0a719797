"""Writes wind-synthetic.tsv: invented wind vectors, each worded in one of four house styles.

Run `python corpora/make_wind.py`. The script uses no grammar and nothing from the package, so the
wind grammar has to earn its coverage of the result.
"""

import random
import re
from dataclasses import dataclass
from pathlib import Path

SEED = 2008
ROWS = 2000
STRAY_SHARE = 0.03

COMPASS = (
    *("N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE"),
    *("S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"),
)


@dataclass(frozen=True)
class Style:
    """A house style. A wording that is listed twice is twice as likely."""

    name: str
    width: int  # of a speed range, in knots
    digits: int  # 2 writes 08 for 8
    ranges: float  # the share of directions that are ranges
    suffix: float  # the share of single points that take 'LY
    both_verbs: float  # how often a change of both speed and direction gets two verbs
    joint: str
    timed: float  # the share of changes that say when
    links: tuple[str, ...]
    rises: tuple[str, ...]
    falls: tuple[str, ...]
    slow: tuple[str, ...]
    gusts: tuple[str, ...]
    times: dict[int, tuple[str, ...]]


STYLES = (
    Style(
        name="standard",
        width=4,
        digits=2,
        ranges=0.1,
        suffix=0.1,
        both_verbs=0.1,
        joint=" and ",
        timed=0.9,
        links=("then", "then", "then", ""),
        rises=("increasing", "increasing", "increasing", "rising"),
        falls=("easing", "easing", "decreasing"),
        slow=("gradually", "gradually", "gradually", ""),
        gusts=("gusts",),
        times={
            9: ("by mid morning", "by late morning"),
            12: ("by midday", "by midday", "by early afternoon"),
            15: ("by mid afternoon", "by mid afternoon", "by afternoon"),
            18: ("by late afternoon", "by evening", "by early evening"),
            21: ("by mid evening", "by evening"),
            24: ("by late evening", "by late evening", "by late evening", "late evening"),
        },
    ),
    Style(
        name="terse",
        width=5,
        digits=1,
        ranges=0.6,
        suffix=0.0,
        both_verbs=0.2,
        joint="/",
        timed=0.4,
        links=("",),
        rises=("rising", "rising", "increasing"),
        falls=("easing",),
        slow=("",),
        gusts=("gusts",),
        times={
            9: ("mid morning",),
            12: ("midday",),
            15: ("mid afternoon",),
            18: ("early evening",),
            21: ("mid evening",),
            24: ("later",),
        },
    ),
    Style(
        name="narrative",
        width=6,
        digits=1,
        ranges=0.3,
        suffix=0.05,
        both_verbs=0.8,
        joint=" and ",
        timed=0.95,
        links=("and then", "before", "before", "then"),
        rises=("strengthening", "increasing", "increasing"),
        falls=("decreasing", "decreasing", "dropping"),
        slow=("steadily", "steadily", "slowly"),
        gusts=("with gusts to", "with gusts to", "with gusts"),
        times={
            9: ("during the morning", "this morning"),
            12: ("around midday", "late this morning"),
            15: ("during the afternoon", "this afternoon"),
            18: ("late in the afternoon", "early this evening"),
            21: ("during the evening", "this evening", "in the evening"),
            24: ("later this evening", "by the end of the period"),
        },
    ),
    Style(
        name="nautical",
        width=4,
        digits=2,
        ranges=0.05,
        suffix=0.85,
        both_verbs=0.5,
        joint="/",
        timed=0.85,
        links=("then", "and", ""),
        rises=("freshening", "freshening", "freshening", "increasing"),
        falls=("moderating", "moderating", "falling"),
        slow=("slowly", "gradually", ""),
        gusts=("gusting", "gusting", "risk gusts to"),
        times={
            9: ("by mid morning",),
            12: ("by noon", "by noon", "by midday"),
            15: ("by afternoon",),
            18: ("by evening",),
            21: ("by evening", "towards midnight"),
            24: ("by midnight", "by midnight", "by end of period"),
        },
    ),
)

# Edits that take a text outside the grammar: new wordings, typing mistakes and wrong verbs.
STRAYS = (
    ("becoming", "turning"),
    ("veering", "shifting"),
    ("increasing", "building"),
    ("easing", "slackening"),
    ("by evening", "by dusk"),
    ("by midday", "by lunchtime"),
    ("in showers", "near the coast"),
    (" then ", " thereafter "),
    ("gradually", "gradualy"),
    ("backing", "bakcing"),
    ("backing", "veering"),
)


@dataclass
class Segment:
    points: tuple[str, ...] = ()
    speeds: tuple[int | None, int | None] = (None, None)
    gust: int | None = None
    hour: int = 6
    turn: int = 0  # positive is clockwise
    rise: int = 0


def weather(rng: random.Random, style: Style) -> list[Segment]:
    """A random walk of direction and speed through one day."""
    changes = rng.choices((0, 1, 2, 3, 4), (3, 48, 36, 11, 2))[0]
    hours = [6, *sorted(rng.sample((9, 12, 15, 18, 21, 24), changes))]
    if changes and rng.random() < 0.4:
        hours[-1] = 24
    point, low = rng.randrange(16), rng.randrange(6, 36, 2)
    segments: list[Segment] = []
    for hour in hours:
        first = not segments
        kind = "both" if first else rng.choice(("both", "both", "both", "speed", "speed", "turn"))
        segment = Segment(hour=hour)
        if kind != "turn":
            steps = [s for s in (-14, -10, -8, -6, -4, 4, 6, 8, 10, 14) if 2 <= low + s <= 48]
            segment.rise = 0 if first else rng.choice(steps)
            low += segment.rise
            segment.speeds = (low, low + style.width)
            if not changes or rng.random() < (0.75 if low >= 26 else 0.05):
                segment.gust = low + style.width + rng.choice((9, 10, 12, 15))
        if kind != "speed":
            segment.turn = 0 if first else rng.choice((-5, -4, -3, -2, -1, 1, 2, 3, 4, 5))
            point += segment.turn
            ends = (point - 1, point + 1) if rng.random() < style.ranges else (point,)
            if abs(segment.turn) == 1 and len(ends) == 2:
                ends = (point,)
            segment.points = tuple(COMPASS[end % 16] for end in ends)
        segments.append(segment)
    end = segments[-1]
    if end.rise < 0 and low <= 4:
        end.points, end.turn = (rng.choice(("VAR", "VAR", "VAR", "CVAR")),), 0
        ceiling = low + style.width
        end.speeds = rng.choice((end.speeds, (ceiling, None), (None, ceiling)))
    return segments


def vector(segments: list[Segment], style: Style, stamped: bool) -> str:
    fields = []
    for number, segment in enumerate(segments, 1):
        speeds = (*segment.speeds, segment.gust, None)
        fields += [str(number), "-".join(segment.points) or "-"]
        fields += ["-" if speed is None else f"{speed:0{style.digits}}" for speed in speeds]
        fields.append(f"{segment.hour:02}00" if stamped else "NOTIME")
    return " ".join(fields)


def forecast(rng: random.Random, segments: list[Segment], style: Style) -> str:
    words = wind(rng, segments[0], style)
    for place, segment in enumerate(segments[1:], 1):
        soon = segment.hour == 9 and rng.random() < 0.7
        slow = segment.hour - segments[place - 1].hour >= 12
        words.append(rng.choice(style.links) if place > 1 else "")
        words.append("soon" if soon else rng.choice(style.slow) if slow else "")
        words += [verb(rng, segment, style), *wind(rng, segment, style)]
        if not soon and rng.random() < style.timed:
            words.append(rng.choice(style.times[segment.hour]))
    return " ".join(filter(None, words))


def verb(rng: random.Random, segment: Segment, style: Style) -> str:
    verbs = []
    if segment.turn:
        verbs.append("veering" if segment.turn > 0 else "backing")
    if segment.rise:
        verbs.append(rng.choice(style.rises if segment.rise > 0 else style.falls))
    if rng.random() < 0.04:
        return "becoming"
    if rng.random() < style.both_verbs:
        return style.joint.join(verbs)
    return verbs[-1] if abs(segment.rise) > 4 * abs(segment.turn) else verbs[0]


def wind(rng: random.Random, segment: Segment, style: Style) -> list[str]:
    direction = "-".join(segment.points)
    if direction in COMPASS and rng.random() < (0.7 if len(direction) == 1 else style.suffix):
        direction += "'ly"
    words = [{"VAR": "variable", "CVAR": "cyclonic variable"}.get(direction, direction)]
    low, high = (speed and f"{speed:0{style.digits}}" for speed in segment.speeds)
    if low or high:
        words.append(
            f"{low}-{high}" if low and high else f"{low} or less" if low else f"less than {high}"
        )
    if segment.gust:
        words += [rng.choice(style.gusts), str(segment.gust)]
        words.append(rng.choices(("", "in showers", "in any thunderstorm"), (17, 2, 1))[0])
    return words


def stray(rng: random.Random, text: str) -> str:
    edits = [(rf"\b{old}", new) for old, new in STRAYS if re.search(rf"\b{old}", text)]
    return re.sub(*rng.choice(edits), text, count=1) if edits else f"{text} offshore"


def corpus(size: int = ROWS) -> str:
    rng = random.Random(SEED)
    rows: dict[str, str] = {}
    while len(rows) < size:
        style = rng.choices(STYLES, (45, 20, 17, 18))[0]
        segments = weather(rng, style)
        text = forecast(rng, segments, style)
        if rng.random() < STRAY_SHARE:
            text = stray(rng, text)
        data = vector(segments, style, stamped=rng.random() < 0.96)
        rows.setdefault(data, f"{data}\t{text.upper()}\t{style.name}\n")
    return "input\ttext\tstyle\n" + "".join(rows.values())


if __name__ == "__main__":
    Path(__file__).with_name("wind-synthetic.tsv").write_bytes(corpus().encode())
