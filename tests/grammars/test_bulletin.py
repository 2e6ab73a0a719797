import json
import re
from datetime import date
from random import Random
from xml.etree import ElementTree

import pytest

import pcru_studio
from pcru_studio.engine.model.modes import MODES
from tests.grammars.claims import check, sentences

NAMES = ("A & B", "C <b>D</b>", 'E "F"', "G &amp; H", "I < J")
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
PRICES = {None: None, 0: "free", 1: "£1", 0.5: "£0.50", 1200: "£1,200"}


@pytest.fixture(scope="module")
def untrained():
    return pcru_studio.load_model("bulletin")


def invented(dice):
    def event(title):
        return {
            "title": title,
            "day": dice.choice((None, "2026-12-31", "2027-01-01")),
            "time": dice.choice((None, "9:30", "19:00")),
            "price": dice.choice(list(PRICES)),
            "cancelled": dice.choice((None, False, False, True)),
            "notes": dice.sample(NAMES, dice.randrange(3)),
        }

    def venue(name):
        titles = dice.sample(NAMES, dice.choice((0, 1, 1, 5)))
        return {"name": name, "events": [event(title) for title in titles]}

    return {"town": NAMES[1], "venues": [venue(n) for n in dice.sample(NAMES, dice.randrange(5))]}


def counted(count, one, many):
    return f"{NUMBERS[count] if count < 10 else count} {one if count == 1 else many}"


def check_summary(text, venues):
    events = [event for venue in venues for event in venue["events"]]
    off = sum(bool(event["cancelled"]) for event in events)
    totals = counted(len(events), "event", "events"), counted(len(venues), "venue", "venues")
    claims = {
        "No events are listed": lambda: not events,
        "(?:We list|This bulletin lists) (.*) at (.*)": lambda *said: said == totals,
        "(.*) been cancelled": lambda said: (
            said.lower() == counted(off, "event has", "events have")
        ),
    }
    assert len(sentences(text)) == 1 + (off > 0 and len(events) > 1)
    for sentence in sentences(text):
        check(sentence, claims)


def check_event(bullet, event):
    day = event["day"] and date.fromisoformat(event["day"])
    day = day and f"{day:%A} {day.day} {day:%B}"
    notes, price = event["notes"], PRICES[event["price"]]
    if event["cancelled"]:
        notes = []
        pattern = f", planned for {day}," * bool(day) + r" (has been cancelled|will not go ahead)\."
    else:
        hour = f"(, starting)? at 0?{event['time']}" * bool(event["time"])
        pattern = rf" (is|takes place) on {day}{hour}\." if day else r" has no date yet\."
        verbs = "Admission is|" + ("Entry is" if price == "free" else "Tickets cost")
        pattern += rf" ({verbs}) {price}\." * bool(price)
    assert bullet[0].text == event["title"]
    assert re.fullmatch(pattern, bullet[0].tail.rstrip())
    assert [[note.text for note in each] for each in bullet[1:]] == [notes] * bool(notes)


def in_time(event):
    return event["day"] or "never", (event["time"] or "never").zfill(5)


def test_the_page_is_well_formed_and_holds_the_data_in_order(untrained):
    dice = Random(0)
    for seed in range(80):
        data = invented(dice)
        html = untrained.generate(json.dumps(data), "random", seed=seed)
        page = ElementTree.fromstring(f"<body>{html}</body>")
        venues = sorted(data["venues"], key=lambda venue: venue["name"])
        busy = [venue for venue in venues if venue["events"]]
        quiet = [venue["name"] for venue in venues if busy and not venue["events"]]

        assert [e.tag for e in page] == ["h1", "p", *["h2", "ul"] * len(busy), *"p" * bool(quiet)]
        assert page[0].text.endswith(f" in {data['town']}")
        check_summary(page[1].text, busy)
        for venue, heading, bullets in zip(
            busy, page.findall("h2"), page.findall("ul"), strict=True
        ):
            assert heading.text == venue["name"]
            for bullet, event in zip(bullets, sorted(venue["events"], key=in_time), strict=True):
                check_event(bullet, event)
        if quiet:
            assert re.split(", | or ", page[-1].text[len("Nothing is listed at ") : -1]) == quiet


def test_a_plain_corpus_teaches_the_wording_of_the_html(untrained):
    rows = pcru_studio.load_corpus("bulletin-synthetic").rows
    assert not any("</" in row.text or "&amp;" in row.text for row in rows)
    event = {"title": "Jam & Scones", "day": "2026-10-05", "price": 0, "notes": ["bring a jar"]}
    given = json.dumps({"town": "Fen", "venues": [{"name": "Corn Hall", "events": [event]}]})
    html = (
        "<h1>What’s on in Fen</h1>\n<p>This bulletin lists one event at one venue.</p>\n"
        "<h2>Corn Hall</h2>\n<ul>\n"
        "<li><b>Jam &amp; Scones</b> is on Monday 5 October. Entry is free.\n"
        "<ul>\n<li>Bring a jar</li>\n</ul></li>\n</ul>"
    )
    model = pcru_studio.train(untrained.grammar, rows)
    assert model.generate(given) == html != untrained.generate(given)


@pytest.mark.parametrize("raw", [False, True])
def test_it_trains_and_generates_in_every_mode(untrained, raw):
    # With no data a note can be any words, so long texts are slow to parse.
    rows = sorted(pcru_studio.load_corpus("bulletin-synthetic").rows, key=lambda row: len(row.text))
    model = pcru_studio.train(untrained.grammar, rows[:8], raw=raw)
    assert model.training.full == 8
    assert all("</h2>" in model.generate(rows[-1], mode) for mode in MODES)
