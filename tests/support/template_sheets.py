"""Synthetic sheets of 30 columns, whose texts come from templates."""

import csv
import random
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal

PLACES = [
    "Ashby",
    "Brindle",
    "Corley",
    "Dunmere",
    "Elmstow",
    "Farrow",
    "Gorsey",
    "Irwell",
    "Jessop",
    "Kelby",
    "Lanmoor",
    "Norwell",
]
SIDES = ["North", "South", "East", "West", "Upper", "Lower", "Old", "New"]
SMALL = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]


def rounded(value, places, grouped=True):
    amount = Decimal(str(value)).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    return f"{amount:,}" if grouped else f"{amount}"


def percent(value, places):
    return rounded(Decimal(str(value)) * 100, places) + "%"


def joined(items, last=" and "):
    return (
        items[0]
        if len(items) == 1
        else ", ".join(items[:-1]) + (last if items[2:] else " and ") + items[-1]
    )


def ordinal(n):
    return f"{n}{'th' if 10 < n % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th')}"


class Dice(random.Random):
    def amount(self, low, high, places=2):
        return rounded(self.uniform(low, high), places, grouped=False)

    def day(self):
        return date(2024, 1, 1) + timedelta(days=self.randrange(900))

    def some(self, words, most=4):
        return self.sample(words.split(","), self.randint(1, most))

    def maybe(self, value, chance=0.6):
        return value if self.random() < chance else ""

    def place(self):
        return f"{self.choice(SIDES)} {self.choice(PLACES)}"

    def answer(self):
        return self.choice(["yes", "no"])

    def padded(self, row):
        """With columns that no text says, up to thirty."""
        return row | {f"m{n}": self.amount(0, 500) for n in range(30 - len(row))}


def shops(d):
    day, audit, sellers = (
        d.day(),
        d.maybe(d.day(), 0.5),
        d.some("tea,bread,cheese,soap,candles,jam,rope"),
    )
    r = {
        "Shop": d.place(),
        "Week ending": day.isoformat(),
        "Sales": d.amount(900, 90_000),
        "Growth": d.amount(-0.3, 0.3, 4),
        "Visitors": d.randint(300, 20_000),
        "Basket": d.amount(4, 60),
        "Margin": d.amount(0.05, 0.6, 4),
        "Best sellers": "; ".join(sellers),
        "Staff": d.randint(2, 12),
        "Complaints": d.randint(0, 6),
        "Audit": audit and audit.isoformat(),
        "Refunds": d.maybe(d.amount(10, 3000)),
        "Open Sundays": d.answer(),
        "Rank": d.randint(1, 60),
    }
    growth = Decimal(r["Growth"])
    text = (
        f"{r['Shop']} took £{rounded(r['Sales'], 0)} in the week to {day.day} {day:%B %Y}. "
        f"Sales {'fell' if growth < 0 else 'rose'} by {percent(abs(growth), 1)}. "
        f"It had {r['Visitors']:,} visitors, who spent £{rounded(r['Basket'], 2)} on average. "
        f"The margin was {percent(r['Margin'], 0)}. Customers mostly bought {joined(sellers)}. "
        f"The shop has {SMALL[r['Staff']]} staff and ranks {ordinal(r['Rank'])} in the chain."
    )
    if n := r["Complaints"]:
        text += f" There {'was 1 complaint' if n == 1 else f'were {n} complaints'}."
    if r["Refunds"]:
        text += f" Refunds came to £{rounded(r['Refunds'], 2)}."
    if audit:
        text += f" The next audit is on {audit:%A} {audit.day} {audit:%B}."
    return r, text + (" It opens on Sundays." if r["Open Sundays"] == "yes" else "")


def readings(d):
    """Twenty-eight numeric columns, all of them said."""
    gauges = [
        "pressure",
        "flow",
        "depth",
        "salinity",
        "turbidity",
        "oxygen",
        "nitrate",
        "phosphate",
        "iron",
        "copper",
        "zinc",
        "lead",
        "sodium",
        "calcium",
        "chloride",
        "sulphate",
        "ammonia",
        "silica",
        "hardness",
        "acidity",
        "colour",
        "odour",
        "velocity",
        "width",
        "rainfall",
        "humidity",
        "visibility",
        "cloud",
    ]
    day = d.day()
    r = {"site": d.place(), "taken": day.isoformat()} | {g: d.amount(0, 90) for g in gauges}
    text = f"The sample from {r['site']} was taken on {day:%B} {day.day}, {day.year}."
    for one, other in zip(gauges[::2], gauges[1::2], strict=True):
        text += f" The {one} was {rounded(r[one], 1)} and the {other} was {rounded(r[other], 0)}."
    return r, text


def homes(d):
    listed, extras = d.day(), d.some("a garage,a cellar,a balcony,solar panels,a shed,a pond")
    price = d.randrange(90_000, 900_000, 500)
    r = {
        "street": f"{d.choice(PLACES)} {d.choice(['Road', 'Lane', 'Close'])}",
        "town": d.place(),
        "kind": d.choice(["flat", "cottage", "bungalow", "apartment"]),
        "bedrooms": d.randint(1, 5),
        "price": price,
        "old_price": d.maybe(price + d.randrange(5_000, 50_000, 500), 0.4),
        "area": d.amount(30, 260),
        "built": d.maybe(d.randint(1850, 2020), 0.7),
        "extras": d.maybe(", ".join(extras), 0.8),
        "pets": d.answer(),
        "chain_free": d.answer(),
        "energy": d.choice("ABCDE"),
        "listed": listed.strftime("%d/%m/%Y"),
        "station_km": d.maybe(d.amount(0.1, 9)),
        "yield": d.amount(0.02, 0.09, 4),
    }
    text = f"This {r['kind']} in {r['street']}, {r['town']}, has {r['bedrooms']} "
    text += "bedroom. " if r["bedrooms"] == 1 else "bedrooms. "
    text += f"The asking price is ${price:,}" + (
        f", down from ${r['old_price']:,}. " if r["old_price"] else ". "
    )
    text += f"It covers {rounded(r['area'], 1)} square metres"
    text += f" and was built in {r['built']}. " if r["built"] else ". "
    text += f"It comes with {joined(extras, ', and ')}. " if r["extras"] else ""
    text += "Pets are allowed. " if r["pets"] == "yes" else "Pets are not allowed. "
    text += "There is no onward chain. " if r["chain_free"] == "yes" else ""
    text += f"The station is {rounded(r['station_km'], 1)} km away. " if r["station_km"] else ""
    text += f"Its energy rating is {r['energy']}, and it would yield {percent(r['yield'], 2)}. "
    return (
        r,
        text + f"It was listed on {listed:%b} {listed.day}, {listed.year}. Call us for a viewing.",
    )


def matches(d):
    day, (home, away) = d.day(), d.sample(PLACES, 2)
    booked = d.some("Alder,Birch,Rowan,Hazel,Linden,Aspen,Maple", 3)
    r = {
        "home": home,
        "away": away,
        "home goals": d.randint(0, 4),
        "away goals": d.randint(0, 4),
        "date": day.isoformat(),
        "kick-off": f"{d.randint(12, 20)}:{d.choice(['00', '15', '45'])}",
        "crowd": d.randint(800, 60_000),
        "possession": d.amount(0.3, 0.7, 3),
        "home shots": d.randint(2, 25),
        "away shots": d.randint(2, 25),
        "booked": d.maybe("|".join(booked)),
        "takings": d.randint(1_100_000, 9_000_000),
        "temperature": d.randint(-5, 30),
    }
    a, b = r["home goals"], r["away goals"]
    verb = "beat" if a > b else "lost to" if a < b else "drew with"
    text = (
        f"{home} {verb} {away} {a}-{b} on {day:%A}, {day.day} {day:%B %Y}. "
        f"The match began at {r['kick-off']} before a crowd of {r['crowd']:,}. "
        f"{home} had {percent(r['possession'], 0)} of the ball and {r['home shots']} shots, "
        f"while {away} had {r['away shots']}. "
    )
    text += f"The referee booked {joined(booked)}. " if r["booked"] else ""
    text += f"Takings were €{rounded(r['takings'] / 1e6, 1)}m. "
    return r, text + f"It was {r['temperature']}°C (measured at half time)."


TEMPLATES = shops, readings, homes, matches


def write_sheet(path, template, count, seed):
    dice = Dice(seed)
    rows = [
        dice.padded(row) | {"text": text} for row, text in (template(dice) for _ in range(count))
    ]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path
