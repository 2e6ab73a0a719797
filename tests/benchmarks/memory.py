"""A process that generates for a long time: its memory, and its time for a text.

    python -m tests.benchmarks.memory [GRAMMAR [MODE [INPUTS]]]

GRAMMAR is football, earnings (expressions) or game (a say line). Every input is different.
"""

import resource
import sys
import time
from datetime import date, timedelta
from random import Random

from pcru_studio import Model, load_grammar
from pcru_studio.engine.loading import load_text
from tests.support.football import match

TARGET = 120  # MB
PARTS = 10

GAME = """\
output sentence_case, a_an
input json -> Game
say genre, year, maker
Game -> Opening {rest: Detail}
Opening -> {name} is a {genre} game . | {name} came out in {year} .
Detail -> it came out in {year} . | it dates from {year} . | it is a {genre} game .
Detail -> {maker} made it . | {maker} built it .
"""


def earnings(chance):
    row = {name: chance.randint(-(10**7), 10**9) for name in ("profit", "prior_profit")}
    row |= {name: chance.randint(1, 10**10) for name in ("revenue", "prior_revenue")}
    ended = date(1800, 1, 1) + timedelta(chance.randrange(150_000))
    return {**row, "company": f"Firm {chance.getrandbits(40):x}", "ended": str(ended)}


def game(chance):
    words = {name: f"{chance.getrandbits(40):x}" for name in ("name", "genre", "maker")}
    return {**words, "year": chance.randint(1970, 2030)}


def main(name="football", mode="greedy", inputs="1000000"):
    rules = load_text(GAME).require() if name == "game" else load_grammar(name)
    make = {"football": match, "earnings": earnings, "game": game}[name]
    model, chance, size = Model(rules), Random(0), int(inputs) // PARTS
    for part in range(1, PARTS + 1):
        spent = 0
        for _ in range(size):
            data, began = make(chance), time.thread_time()
            model.generate(data, mode)
            spent += time.thread_time() - began
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # kilobytes on Linux
        print(f"{part * size:9,} inputs  {spent / size * 1000:.3f} ms  {peak:.0f} MB", flush=True)
    print(f"At most {peak:.0f} MB (target {TARGET}: {'met' if peak < TARGET else 'MISSED'})")


if __name__ == "__main__":
    main(*sys.argv[1:])
