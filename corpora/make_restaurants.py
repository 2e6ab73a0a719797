"""Writes restaurant-synthetic.csv: invented restaurants, worded by this script.

It is seeded and does not use the grammar. A few rows lie outside the grammar on purpose.
"""

import csv
from pathlib import Path
from random import Random

FIRST = ("Saffron", "Copper", "Juniper", "Harbour", "Fennel", "Lantern", "Quince", "Amber")
SECOND = ("Yard", "Table", "Kitchen", "House", "Spoon", "Garden", "Corner", "Room")
SLOTS = {
    "kind": ("restaurant", "restaurant", "cafe", "bistro"),
    "cuisine": ("Thai", "Greek", "Italian", "Lebanese", "Mexican", "Ethiopian", "Polish"),
    "price": ("low", "medium", "high"),
    "stars": ("1", "2", "3", "4", "5"),
    "area": ("Northgate", "Old Town", "Millbank", "Eastfield", "Canal Side"),
    "outdoor": ("yes", "no"),
}
COSTS = {
    "low": ("cheap", "cheap", "inexpensive"),
    "medium": ("mid-priced",),
    "high": ("expensive", "expensive", "upmarket"),
}
PRICES = {"low": "low", "medium": "moderate", "high": "high"}
SEATS = {
    "yes": ("has outdoor seating",) * 6 + ("has tables outside",) * 2 + ("has a terrace",),
    "no": ("has no outdoor seating",),
}


def describe(dice: Random, slots: dict[str, str]) -> str:
    venue, later = slots.get("kind", "place"), []
    if cuisine := slots.get("cuisine"):
        after = f"{venue} {dice.choice(('serving', 'serving', 'that serves'))} {cuisine} food"
        venue = f"{cuisine} {venue}" if dice.random() < 0.65 else after
    if price := slots.get("price"):
        if dice.random() < 0.7:
            venue = f"{dice.choice(COSTS[price])} {venue}"
        else:
            later.append(f"Prices are {PRICES[price]}.")
    if stars := slots.get("stars"):
        count = f" with {stars} star{'s' * (stars != '1')}"
        venue += count if dice.random() < 0.7 else f", rated {stars} out of 5"
    area, seats = slots.get("area"), dice.choice(SEATS.get(slots.get("outdoor", ""), ("",)))
    if area and seats and dice.random() < 0.7:
        later.append(f"It is in {area} and {seats}.")
    else:
        where = dice.choices(("It is in", "You will find it in"), (3, 1))[0]
        later += [f"{where} {area}."] * bool(area) + [f"It {seats}."] * bool(seats)
    article = "an" if venue[0].lower() in "aeiou" else "a"
    return " ".join([f"{slots['name']} is {article} {venue}.", *later])


def main() -> None:
    dice = Random(0)
    path = Path(__file__).with_name("restaurant-synthetic.csv")
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file, lineterminator="\n")
        rows.writerow(("input", "text"))
        for _ in range(300):
            slots = {"name": f"{dice.choice(FIRST)} {dice.choice(SECOND)}"}
            slots |= {
                name: dice.choice(each) for name, each in SLOTS.items() if dice.random() < 0.7
            }
            written = ", ".join(f"{name}[{value}]" for name, value in slots.items())
            rows.writerow((written, describe(dice, slots)))


if __name__ == "__main__":
    main()
