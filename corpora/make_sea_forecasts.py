"""Writes marine-synthetic.tsv and shipping-synthetic.tsv: invented weather, worded by this script.

It is seeded and does not use the grammars. A few rows lie outside them on purpose.
"""

import json
from pathlib import Path
from random import Random

POINTS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
NAMES = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
SPELLED = dict(zip(POINTS, NAMES, strict=True))
GALES = {8: "gale 8", 9: "severe gale 9", 10: "storm 10"}
HOURS = {"afternoon": "in the afternoon", "night": "after midnight", "late": "late"}

Record = dict[str, str | int]


def turned(point: str, steps: int) -> str:
    return POINTS[(POINTS.index(point) + steps) % len(POINTS)]


def marine(dice: Random, office: str) -> tuple[list[Record], str]:
    """The northern office is terse. The southern one spells words out and gives ranges."""
    terse = office == "Northern"

    def speed(high: int) -> tuple[Record, str]:
        unit = "kt" if terse else "knots"
        if high > 5 and dice.random() < (0.1 if terse else 0.85):
            return {"low": high - 5, "high": high}, f"{high - 5} to {high} {unit}"
        return {"high": high}, f"{'' if terse else 'around '}{high} {unit}"

    def named(point: str) -> str:
        return point if terse else SPELLED[point]

    point, high = dice.choice(POINTS), dice.randrange(15, 35, 5)
    first, strength = speed(high)
    records = [{"direction": point, **first}]
    text = f"{named(point)} {'wind' if terse else 'winds'} {strength}"
    if dice.random() < 0.2:
        records[0]["gust"] = high + 10
        gusts = f". Gusts to {high + 10} kt" if terse else f" with gusts up to {high + 10} knots"
        return records, text + gusts
    if dice.random() < 0.2:
        return records, text

    step, hour = dice.choice((-10, -5, 5, 10)), dice.choice(list(HOURS))
    second, strength = speed(high + step)
    if dice.random() < 0.55:
        second = {"direction": turned(point, dice.choice((-2, -1, 1, 2))), **second}
        change = f"becoming {named(str(second['direction']))} {strength}"
    elif step > 0:
        change = f"{dice.choices(('increasing', 'freshening'), (6, 1))[0]} to {strength}"
    else:
        change = f"{'diminishing' if terse else 'easing'} to {strength}"
    when = "toward daybreak" if hour == "night" and dice.random() < 0.1 else HOURS[hour]
    return [*records, {**second, "time": hour}], f"{text}{'' if terse else ','} {change} {when}"


def shipping(dice: Random) -> tuple[list[Record], str]:
    ending = dice.choice(("", "erly"))

    def wind(point: str, high: int) -> tuple[Record, str]:
        low = high - dice.choice((1, 2, 2))
        record: Record = {"direction": point, "low": low, "high": high}
        words = SPELLED[point] + ending
        if dice.random() < 0.4:
            record["or"] = turned(point, 1)
            words += f" or {SPELLED[turned(point, 1)]}{ending}"
        join = "or" if high - low == 1 else "to"
        return record, f"{words} {GALES.get(low, low)} {join} {GALES.get(high, high)}"

    point, high = dice.choice(POINTS), dice.randint(4, 8)
    record, text = wind(point, high)
    records = [record]
    if dice.random() < 0.45:
        time, kind = dice.choice(("at_first", "later", "for_a_time")), "spell"
        if time == "later" and dice.random() < 0.4:
            kind = "chance"
        high += 1
        records.append({"kind": kind, "high": high, "time": time})
        lead = "occasionally" if kind == "spell" else dice.choice(("perhaps", "possibly"))
        text += f", {lead} {GALES.get(high, high)} {time.replace('_', ' ')}"
        if dice.random() < 0.3:
            records[-1]["area"] = area = dice.choice(POINTS)
            text += f" in {SPELLED[area]}"
    elif dice.random() < 0.7:
        steps = dice.choice((-2, -1, 1, 2))
        record, words = wind(turned(point, steps), dice.randint(4, 9))
        records.append({**record, "time": "later"})
        verb = dice.choices(("veering" if steps > 0 else "backing", "becoming"), (4, 1))[0]
        text += f", {verb} {words} {dice.choices(('later', 'towards dawn'), (15, 1))[0]}"
    return records, text


def write(name: str, header: str, rows: list[tuple[list[Record], str, list[str]]]) -> None:
    lines = [
        "\t".join([json.dumps(records), f"{text[0].upper()}{text[1:]}.", *others])
        for records, text, others in rows
    ]
    Path(__file__).with_name(name).write_bytes("\n".join([header, *lines, ""]).encode())


def main() -> None:
    dice = Random(1)
    offices = ("Northern", "Southern") * 120
    write(
        "marine-synthetic.tsv",
        "input\ttext\toffice",
        [(*marine(dice, office), [office]) for office in offices],
    )
    write("shipping-synthetic.tsv", "input\ttext", [(*shipping(dice), []) for _ in range(200)])


if __name__ == "__main__":
    main()
