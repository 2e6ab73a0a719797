"""A small synthetic grammar with a list, a let and a table, and its data."""

import json

GRAMMAR = """\
input json -> Result
table parties = "parties.csv"
type Many = 2..
let top = cands where votes > 0 by -votes first 2
let growth = (turnout - prior) / prior
let share = votes / sum(outer.cands.votes)
let winner = parties[top[1].party]

Result -> {seat} Moved {winner.colour} {list top: Candidate} Seats({seats})
Moved when growth > 0 -> up "{percent(growth, 1)}!"
Moved otherwise -> down {percent(-growth, 1)}
Candidate -> {name} Party {percent(share)} {each tags: {item}}
Party -> {parties[party].name}
Seats(1) -> one
Seats(Many) -> {words(Many)}
"""
PARTIES = "party,name,colour\nred,Reds,crimson\nblue,Blues,navy\n"
RECORD = {
    "seat": "Ashford",
    "Turnout": 98,
    "prior": 100,
    "seats": 4,
    "where": {"county": "Kent"},
    "cands": [
        {"name": "Lee", "votes": 25, "party": "red", "tags": ["new", "local"]},
        {"name": "Diaz", "votes": 75, "party": "blue"},
        {"name": "Roy", "votes": 0, "party": "red"},
    ],
}
INPUT = json.dumps(RECORD)


def write(folder):
    (folder / "parties.csv").write_text(PARTIES)
    (folder / "seat.pcru").write_text(GRAMMAR)
    rows = [RECORD, {**RECORD, "seat": "Dover", "Turnout": 110}]
    (folder / "seats.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return folder / "seat.pcru"


def place(marked):
    """The text without its ^, and the line and column of that."""
    lines = marked[: marked.index("^")].split("\n")
    return marked.replace("^", ""), len(lines), len(lines[-1]) + 1


def marked_in(marked, text=GRAMMAR):
    """The place of the ^ in a piece of a text."""
    return place(text.replace(marked.replace("^", ""), marked, 1))
