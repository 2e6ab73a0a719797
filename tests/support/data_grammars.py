"""Small grammars with fields, conditions, lists and `say`, and synthetic rows for them."""

import json
from random import Random

from pcru_studio import Model, Row
from .grammars import grammar

BRIEF = """\
language en_GB
output sentence_case
input columns -> Brief
let growth = (revenue - prior) / prior
Brief -> revenue at {company} Moved to "${compact(revenue, 2)}" by {date(ended)} . Shops Audit
Moved when growth > 0 -> rose {percent(growth, 1)} | climbed {percent(growth, 1)}
Moved when growth < 0 -> fell {percent(-growth, 1)}
Moved otherwise -> came
Shops -> it opened Count({opened - closed}) more shops .
Count(Int) -> {words(Int)} | {Int}
Audit when audited and sector in ["retail", "food"] -> the figures are audited .
Audit otherwise -> ""
"""
ACME = Row(
    columns={
        "Company": "Acme",
        "Sector": "retail",
        "Revenue": "1234567890",
        "Prior": "1098370000",
        "Ended": "2026-09-30",
        "Opened": "5",
        "Closed": "1",
        "Audited": "no",
        "Desk": "north",
    }
)

ELECTION = """\
language en_GB
output sentence_case html
input json -> Result
let top = parties where votes > 0 by -votes
let margin = top[1].votes - top[2].votes
Result -> "<h2>" {seat} "</h2><p>" Lead "</p><ul>" {each top: "<li>" Party "</li>"} "</ul>" Held
Lead -> {top[1].name} won by {number(margin)} of {number(sum(parties.votes))} votes .
Party when votes >= 1000 -> {name} took {number(votes)} Wards | {name} polled {number(votes)} Wards
Party when votes < 1000 -> {name} trailed Wards
Wards -> "" | in {list wards: {name}}
Held when has(holder) -> "<p>" {holder.name} had held it since {holder.since} . "</p>"
Held otherwise -> ""
"""
ASHFORD = {
    "seat": "Ashford",
    "holder": {"name": "Reds", "since": 2010},
    "parties": [
        {"name": "Reds", "votes": 9120, "code": "R"},
        {"name": "Blues", "votes": 18344, "code": "B"},
        {"name": "Greys", "votes": 0, "code": "G"},
        {"name": "Pinks", "votes": 77, "code": "P"},
    ],
}

GAME = """\
output sentence_case
input json -> Game
say genre, year, maker, linux
Game -> Opening {rest: Detail} End
Opening -> {name} is a {genre} game . | {name} came out in {year} .
Detail -> it came out in {year} . | it dates from {year} . | it is a {genre} game .
Detail -> {maker} made it . | {maker} built it .
Detail says linux = "yes" -> it runs on "Linux" .
End -> enjoy . | try it .
"""
ROOK = {"name": "Rook", "genre": "puzzle", "year": 2011, "maker": "Elm", "linux": "yes"}


def as_row(data):
    return Row(input=json.dumps(data))


def briefs(count):
    chance = Random(0)
    for at in range(count):
        yield Row(
            columns={
                **ACME.columns,
                "Company": chance.choice(["Acme", "Borealis", "Cobalt", "Dunlin"]),
                "Sector": chance.choice(["retail", "mining"]),
                "Revenue": str(chance.randrange(10**8, 10**10)),
                "Prior": str(chance.randrange(10**8, 10**10)),
                "Opened": str(chance.randint(3, 25)),
                "Audited": chance.choice(["yes", "no"]),
                "Desk": ("north", "south")[at % 2],
            }
        )


def elections(count):
    chance = Random(0)
    for at in range(count):
        names = chance.sample(["Reds", "Blues", "Greys", "Pinks"], chance.randint(2, 4))
        parties = [{"name": name, "votes": chance.randint(1, 9000)} for name in names]
        holder = {"name": names[0], "since": chance.randint(1990, 2020)} if at % 3 else None
        yield as_row({"seat": f"Seat {chr(65 + at % 26)}", "holder": holder, "parties": parties})


def with_texts(rules, rows):
    """The rows, each with one of the grammar's texts."""
    model = Model(grammar(rules))
    return [Row(model.generate(row, "random", 7), row.input, row.columns) for row in rows]
