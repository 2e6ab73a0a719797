"""Writes the earnings, election, products and bulletin corpora: invented data, worded here.

It is seeded, and uses neither the grammars, their tables nor the engine. Where a grammar leaves a
choice open, `mostly` has a habit for training to find.
"""

import csv
import io
import json
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from random import Random

ROWS = 60
SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
PLACES = ("Alderfen", "Brackenmouth", "Cinderwick", "Dunmarrow", "Elverstow", "Fallowmere")


def mostly(dice: Random, usual: str, *others: str) -> str:
    return usual if dice.random() < 0.85 else dice.choice(others)


def maybe(dice: Random, chance: float, value: object) -> object:
    return value if dice.random() < chance else None


def rounded(part: int, whole: int, places: int) -> Decimal:
    return (Decimal(part) / whole).quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def spelled(number: int) -> str:
    return SMALL[number] if number < 10 else f"{number:,}"


def joined(names: list[str], word: str = "and") -> str:
    return f"{', '.join(names[:-1])} {word} {names[-1]}" if names[1:] else names[0]


def sentences(parts: list[str]) -> str:
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts)


# ---- Earnings ------------------------------------------------

FIRMS = ("Quillon", "Brindlewick", "Tarnhollow", "Osmerly", "Fenwhistle", "Marrowgate")
TRADES = ("Paper", "Ferries", "Glass", "Foods", "Cables", "& Company")


def pounds(amount: int) -> str:
    for size, word in ((10**9, "billion"), (10**6, "million")):
        if abs(amount) >= size:
            return f"£{rounded(abs(amount), size, 2).normalize():f} {word}"
    return f"£{abs(amount):,}"


def net(amount: int) -> str:
    return f"a net {'profit' if amount > 0 else 'loss'} of {pounds(amount)}"


def moved(dice: Random, is_up: bool) -> str:
    verbs = ("rose", "climbed", "increased") if is_up else ("fell", "dropped", "declined")
    return mostly(dice, *verbs)


def revenue_sentence(dice: Random, company: str, now: int, then: int | None, ended: date) -> str:
    quarter = f"the quarter {mostly(dice, 'to', 'ended')} {ended.day} {ended:%B %Y}"
    if not now:
        return f"{company} had no revenue in {quarter}"
    if not then:
        verb, tail = "came to", ""
    elif now == then:
        verb, tail = "was unchanged at", ", the same as a year earlier"
    elif not (change := rounded(100 * abs(now - then), then, 1)):
        verb, tail = "was little changed at", ", little changed from a year earlier"
    else:
        verb = f"{moved(dice, now > then)} {change}% to"
        tail = f", {'up' if now > then else 'down'} {change}% on a year earlier"
    return mostly(
        dice,
        f"revenue at {company} {verb} {pounds(now)} in {quarter}",
        f"{company} reported revenue of {pounds(now)} for {quarter}{tail}",
    )


def profit_sentences(dice: Random, now: int, then: int | None) -> list[str]:
    def made(amount: int) -> str:
        return f"{mostly(dice, 'posted', 'made')} {net(amount)}" if amount else "broke even"

    if then is None:
        return [f"the company {made(now)}"]
    if now * then < 0:
        verb = mostly(dice, "swung", "moved")
        return [f"the company {verb} to {net(now)} from {net(then)} a year earlier"]
    if pounds(now) == pounds(then):
        return [f"the company {made(now)}, {'much ' * (now != then)}as it did a year earlier"]
    if not now or not then:
        return [f"the company {made(now)}", f"a year earlier, it {made(then)}"]
    amounts = f"to {pounds(now)} from {pounds(then)} a year earlier"
    if now > 0:
        return [f"net profit {moved(dice, now > then)} {amounts}"]
    return [f"the net loss {'narrowed' if now > then else 'widened'} {amounts}"]


def earnings(dice: Random, at: int) -> dict[str, object]:
    company = f"{dice.choice(FIRMS)} {dice.choice(TRADES)}"
    ended = dice.choice((date(2026, 3, 31), date(2026, 6, 30), date(2026, 9, 30)))
    size = dice.randint(1000, 9999) * 10 ** dice.randint(2, 6)
    revenue = size * dice.randint(75, 140) // 100 + dice.randrange(size // 100)
    profit, before = (size * dice.randint(-900, 2000) // 10**7 * 1000 for _ in "12")
    # Chance alone would seldom give these.
    revenue = {7: size, 13: size + size // 5000, 21: 0}.get(at % 30, revenue)
    profit = {5: 0, 11: before}.get(at % 30, profit if revenue else -abs(profit))
    prior, before = (size, before) if at % 9 != 8 else (None, None)
    pence = dice.choice((None, None, "0", "2", "4.5", "12.25", "30") if profit > 0 else (None, "0"))
    payable = maybe(dice, 0.8, ended + timedelta(dice.randint(45, 80))) if pence != "0" else None

    parts = [revenue_sentence(dice, company, revenue, prior, ended)]
    parts += profit_sentences(dice, profit, before)
    if pence == "0":
        parts.append("no dividend was declared")
    elif pence:
        paid = mostly(dice, "payable", "to be paid")
        parts.append(
            f"the board declared a dividend of {pence}p {mostly(dice, 'a', 'per')} share"
            + (f", {paid} on {payable.day} {payable:%B %Y}" if payable else "")
        )
    return {
        "company": company,
        "ended": ended,
        "revenue": revenue,
        "prior revenue": prior,
        "profit": profit,
        "prior profit": before,
        "dividend": pence and Decimal(pence) / 100,
        "payable": pence and payable,
        "text": sentences(parts),
    }


# ---- Elections -----------------------------------------------

PARTIES = (
    "Bridges First",
    "Quayside Voices",
    "the Kite League",
    "the Lantern List",
    "the Orchard Union",
    "the Weathervane Party",
)
RANKS = ("first", "second", "third", "fourth", "fifth", "sixth")


def votes_phrase(dice: Random, votes: int) -> str:
    return mostly(dice, "a single vote", "one vote") if votes == 1 else f"{spelled(votes)} votes"


def won(dice: Random, party: str, seat: str, holder: str | None) -> str:
    if holder is None:
        return f"{party} won {seat}"
    if holder == party:
        return f"{party} {mostly(dice, 'held', 'retained')} {seat}"
    return f"{party} {mostly(dice, 'gained', 'took')} {seat} from {holder}"


def contest(dice: Random, seat: str, holder: str | None, votes: dict[str, int]) -> list[str]:
    order = sorted(votes, key=lambda party: (-votes[party], party.lower()))
    counts = [votes[party] for party in order]
    total, leaders = sum(counts), counts.count(counts[0])
    if leaders > 1:
        each = votes_phrase(dice, counts[0])
        parts = [f"{joined(order[:leaders])} tied for first place in {seat} with {each} each"]
        parts += [f"the seat had been held by {holder}"] if holder else []
    else:
        margin = votes_phrase(dice, counts[0] - counts[1])
        poll = mostly(dice, f"the {spelled(total)} votes cast", "the vote")
        parts = [
            f"{won(dice, order[0], seat, holder)} {mostly(dice, 'by', 'with a majority of')} "
            f"{margin}, securing {rounded(100 * counts[0], total, 1)}% of {poll}"
        ]
    minor = [party for party in order[leaders:] if votes[party] * 20 < total]
    for party in order[leaders : len(order) - len(minor)]:
        own = votes[party]
        place = "joint " * (counts.count(own) > 1) + RANKS[counts.index(own)]
        parts.append(
            f"{party} {mostly(dice, 'came', 'finished')} {place} with "
            f"{votes_phrase(dice, own)} ({rounded(100 * own, total, 1)}%)"
        )
    if minor[1:]:
        parts.append(f"{joined(minor)} each received less than 5% of the vote")
    elif minor:
        parts.append(f"{minor[0]} received {votes_phrase(dice, votes[minor[0]])}")
    return parts


def election(dice: Random, at: int) -> dict[str, object]:
    seat = f"{PLACES[at % 6]} {dice.choice(('North', 'South', 'East', 'West', 'Central'))}"
    names = dice.sample(PARTIES, 1 if at % 20 == 6 else dice.randint(2, 5))
    holder = maybe(dice, 0.85, dice.choice(names[:2]))
    # Small wards and close races, so that many numbers are near where words turn to digits.
    most = dice.randint(120, dice.choice((400, 4000)))
    second = most - dice.choice((dice.randint(1, 9), dice.randint(10, 19), dice.randint(20, 99)))
    rest = [dice.randrange(dice.choice((20, second))) for _ in names[2:]]
    counts = {3: [most, most, *rest], 9: [most, second, second, *rest]}
    votes = dict(zip(names, counts.get(at % 15, [most, second, *rest]), strict=False))
    total = sum(votes.values())
    electorate = maybe(dice, 0.8, total * 1000 // dice.randint(280, 720))

    if len(names) == 1:
        parties = [{"name": names[0]}]
        parts = [f"{won(dice, names[0], seat, holder)} unopposed"]
    else:
        parties = [{"name": name, "votes": votes[name]} for name in sorted(names)]
        parts = contest(dice, seat, holder, votes)
        if electorate:
            parts.append(f"turnout was {rounded(100 * total, electorate, 1)}%")
        field = f"{spelled(len(names))} parties"
        parts.append(mostly(dice, f"in all, {field} stood", f"the seat was contested by {field}"))
    row = {"seat": seat, "held_by": holder, "electorate": electorate, "parties": parties}
    return row | {"text": sentences(parts)}


# ---- Products ------------------------------------------------

MODELS = ("Talwind", "Moosgrund", "Firnlicht", "Seeklang", "Heidepfad", "Nebelgrat", "Kiesbank 2")
# With the definite article, then the plural and its dative.
GOODS = {
    "backpack": "der Rucksack Rucksäcke Rucksäcken",
    "bag": "die Tasche Taschen Taschen",
    "blanket": "die Decke Decken Decken",
    "cushion": "das Sitzkissen Sitzkissen Sitzkissen",
    "hat": "der Hut Hüte Hüten",
    "pouch": "der Beutel Beutel Beuteln",
    "tent": "das Zelt Zelte Zelten",
    "towel": "das Handtuch Handtücher Handtüchern",
}
EXTRAS = {
    "cover": ("eine Schutzhülle", "einer Schutzhülle"),
    "repair kit": ("ein Reparaturset", "einem Reparaturset"),
    "strap": ("ein Tragegurt", "einem Tragegurt"),
}
COLOURS = {"black": "schwarz", "blue": "blau", "green": "grün", "pink": "rosa", "white": "weiß"}
MATERIALS = {"canvas": "Segeltuch", "cotton": "Baumwolle", "nylon": "Nylon"}
# The pronoun, then the article and the adjective's ending in the nominative and the accusative.
FORMS = {
    "der": ("er", ("ein", "er"), ("einen", "en")),
    "die": ("sie", ("eine", "e"), ("eine", "e")),
    "das": ("es", ("ein", "es"), ("ein", "es")),
}
FEATURES = {
    ("yes", "yes"): "wasserdicht und waschbar",
    ("yes", "no"): "wasserdicht, aber nicht waschbar",
    ("no", "yes"): "waschbar, aber nicht wasserdicht",
    ("no", "no"): "weder wasserdicht noch waschbar",
}
SETS = {2: "zwei", 3: "drei", 4: "vier", 6: "sechs", 20: "20"}


def german(amount: Decimal) -> str:
    return f"{amount:,f}".translate(str.maketrans(",.", ".,"))


def products(dice: Random, at: int) -> dict[str, object]:
    model, kind = dice.choice(MODELS), dice.choice(list(GOODS))
    is_set = kind in ("cushion", "pouch", "towel", "bag") and dice.random() < 0.6
    pieces = dice.choice(list(SETS)) if is_set else 1
    colour, material = (maybe(dice, 0.8, dice.choice(list(each))) for each in (COLOURS, MATERIALS))
    waterproof, washable = (maybe(dice, 0.7, dice.choice(("yes", "no"))) for _ in "12")
    scale = 10 if kind == "tent" else max(pieces // 2, 1)
    grams = maybe(dice, 0.6, dice.randint(12, 130) * 10 * scale)
    extra = maybe(dice, 0.4, dice.choice(list(EXTRAS)))
    price = maybe(dice, 0.9, dice.randint(9, 140) * scale + Decimal("0.90"))

    article, noun, plural, dative = GOODS[kind].split()
    pronoun, nominative, accusative = FORMS[article]
    is_offered, has_colour, has_material = (dice.random() < chance for chance in (0.2, 0.85, 0.8))
    one, ending = accusative if is_offered else nominative
    if is_set:
        one, ending = f"ein Set mit {SETS[pieces]}", "en"
    words = [f"unter dem Namen „{model}“ führen wir" if is_offered else f"„{model}“ ist", one]
    if colour and has_colour:
        words.append(COLOURS[colour] + "farben" * (colour == "pink") + ending)
    words.append(dative if is_set else noun)
    if material and has_material:
        words.append(f"aus {MATERIALS[material]}")
    parts = [" ".join(words)]

    def it(singular: str, several: str) -> str:
        if is_set:
            return f"die {plural} {several}"
        return f"{mostly(dice, pronoun, f'{article} {noun}')} {singular}"

    if colour and not has_colour:
        parts.append(f"{it('ist', 'sind')} {COLOURS[colour]}")
    if material and not has_material:
        stuff = f"aus {MATERIALS[material]}"
        made = f"{it('besteht', 'bestehen')} {stuff}", f"{it('ist', 'sind')} {stuff} gefertigt"
        parts.append(mostly(dice, *made))
    if waterproof and washable:
        parts.append(f"{it('ist', 'sind')} {FEATURES[waterproof, washable]}")
    else:
        for answer, word in ((waterproof, "wasserdicht"), (washable, "waschbar")):
            if answer:
                parts.append(f"{it('ist', 'sind')} {'nicht ' * (answer == 'no')}{word}")
    if grams:
        weight = f"{grams} g" if grams < 1000 else f"{german(Decimal(grams) / 1000)} kg"
        parts.append(f"{it('wiegt', 'wiegen zusammen')} {weight}")
    if extra:
        subject, after_mit = EXTRAS[extra]
        supplied = f"{it('wird', 'werden')} mit {after_mit} geliefert"
        parts.append(mostly(dice, f"zum Lieferumfang gehört {subject}", supplied))
    if price:
        whole = "das Set" if is_set else f"{article} {noun}"
        parts.append(f"{mostly(dice, 'der Preis beträgt', f'{whole} kostet')} {german(price)} €")
    return {
        "model": model,
        "kind": kind,
        "pieces": pieces,
        "colour": colour,
        "material": material,
        "waterproof": waterproof,
        "washable": washable,
        "grams": grams,
        "extra": extra,
        "price": price,
        "text": sentences(parts),
    }


# ---- Bulletins -----------------------------------------------

VENUES = ("Corn Hall", "Ferry Street Library", "Ropewalk Studio", "Spade & Barrow Yard")
TITLES = (
    "Jam & Scones",
    "Why 0.9 < 1",
    "Your First <html> Page",
    "The Lantern Walk",
    "Repair Café",
    "Songs from the Quay",
    "Moths by Torchlight",
    "Seed Swap",
)
NOTES = ("bring a mug", "booking is essential", "step-free access", "ends with a Q&A", "ages 8+")


def event(dice: Random, title: str, monday: date) -> tuple[dict[str, object], list[str]]:
    """An event, and its lines."""
    day = monday + timedelta(dice.randrange(7))
    time = maybe(dice, 0.85, f"{dice.randint(10, 19)}:{dice.choice(('00', '30'))}")
    price = dice.choice((None, 0, 0, 4, 7.5, 12))
    notes = dice.sample(NOTES, dice.choice((0, 0, 1, 2)))
    data = {"title": title, "day": day.isoformat(), "time": time, "price": price, "notes": notes}
    when = f"{day:%A} {day.day} {day:%B}"
    if dice.random() < 0.12:
        fate = mostly(dice, "will not go ahead", "has been cancelled")
        return data | {"cancelled": True}, [f"{title}, planned for {when}, {fate}."]
    hour = f"{mostly(dice, ' at', ', starting at')} {time}" if time else ""
    parts = [f"{title} {mostly(dice, 'is', 'takes place')} on {when}{hour}"]
    if price == 0:
        parts.append(f"{mostly(dice, 'entry', 'admission')} is free")
    elif price:
        amount = f"£{price:.2f}".removesuffix(".00")
        parts.append(f"{mostly(dice, 'tickets cost', 'admission is')} {amount}")
    return data, [sentences(parts), *(note[0].upper() + note[1:] for note in notes)]


def bulletin(dice: Random, at: int) -> dict[str, object]:
    town, monday = PLACES[at % 6], date(2026, 9, 7) + timedelta(weeks=at // 6)
    titles, venues, listings = dice.sample(TITLES, len(TITLES)), [], {}
    for name in dice.sample(VENUES, dice.randint(2, 3)):
        size = 0 if at == 17 else dice.choice((0, 1, 1, 2, 2))
        events = [event(dice, titles.pop(), monday) for _ in range(size)]
        venues.append({"name": name, "events": [data for data, _ in events]})
        events.sort(key=lambda each: (each[0]["day"], each[0]["time"] or "24:00"))
        listings[name] = [line for _, lines in events for line in lines]
    busy = sorted(name for name in listings if listings[name])
    quiet = sorted(listings.keys() - busy)
    events = [each for venue in venues for each in venue["events"]]
    off = sum("cancelled" in each for each in events)

    summary = ["no events are listed"]
    if events:
        summary = [
            f"{mostly(dice, 'this bulletin lists', 'we list')} {spelled(len(events))} "
            f"event{'s' * (len(events) > 1)} at {spelled(len(busy))} venue{'s' * (len(busy) > 1)}"
        ]
    if off and events[1:]:
        some = "one event has" if off == 1 else f"{spelled(off)} events have"
        summary.append(f"{some} been cancelled")
    lines = [f"{mostly(dice, 'What’s on', 'Events')} in {town}", sentences(summary)]
    lines += (line for name in busy for line in (name, *listings[name]))
    if busy and quiet:
        lines.append(f"Nothing is listed at {joined(quiet, 'or')}.")
    return {"town": town, "venues": venues, "text": "\n".join(lines)}


# ---- The files -----------------------------------------------

WRITERS = {
    "earnings-synthetic.csv": earnings,
    "election-synthetic.jsonl": election,
    "products-synthetic.csv": products,
    "bulletin-synthetic.jsonl": bulletin,
}


def corpus(name: str) -> str:
    dice = Random(0)
    rows = [WRITERS[name](dice, at) for at in range(ROWS)]
    if name.endswith(".jsonl"):
        return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    table = io.StringIO()
    writer = csv.DictWriter(table, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return table.getvalue()


def main() -> None:
    for name in WRITERS:
        Path(__file__).with_name(name).write_text(corpus(name), encoding="utf-8", newline="")


if __name__ == "__main__":
    main()
