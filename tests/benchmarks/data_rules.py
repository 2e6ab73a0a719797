"""Times `say` as its fields grow, and a long list. The records are synthetic.

Usage: python -m tests.benchmarks.data_rules
"""

import json
import statistics
from math import log2

from pcru_studio import Model, Row
from pcru_studio.engine.loading import load_text
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.benchmarks.speed import milliseconds

SIZES = (30, 60, 120, 240)
LIST = """
input json -> Result
Result -> {list parties by -votes: Party} stood .
Party  -> {name} "({percent(votes / sum(outer.parties.votes), 1)})" | {name} with {number(votes)}
"""


def say_grammar(size, openings):
    """Two sentences for each field, one for each pair of neighbours, and some that can open."""
    names = [f"f{at}" for at in range(size)]
    rules = ["input json -> Text", f"say {', '.join(names)}", "Text -> Opening {rest: Detail}"]
    rules += (f"Opening -> it has {{{name}}} ." for name in names[:openings])
    rules += (f"Detail -> its {n} is {{{n}}} . | {{number({n})}} is its {n} ." for n in names)
    rules += (
        f"Detail -> {a} and {b} are {{{a}}} and {{{b}}} ."
        for a, b in zip(names[::2], names[1::2], strict=True)
    )
    return load_text("\n".join(rules)).require()


def median(work, items):
    return statistics.median(milliseconds(work, items))


def main():
    for title, share in ("3 fields can open the text", 0), ("Any field can open the text", 1):
        print(title)
        times = []
        for size in SIZES:
            model = Model(say_grammar(size, size * share or 3))
            records = [{f"f{at}": at * 1_000 + row for at in range(size)} for row in range(9)]
            times.append(median(model.generate, records))  # each record is new to the model
            print(f"  {size} fields: {times[-1]:.1f} ms by greedy")
        print(f"  time grows as the fields to the power {log2(times[-1] / times[0]) / 3:.2f}")

    model = Model(say_grammar(60, 3))
    for at, mode in enumerate(MODES):
        records = [{f"f{n}": n * 1_000 + at * 9 + row for n in range(60)} for row in range(9)]
        print(
            f"60 fields by {mode}: {median(lambda r, m=mode: model.generate(r, m), records):.1f} ms"
        )

    model = Model(grammar := load_text(LIST).require())
    lists = [
        [{"name": f"List {n}", "votes": n * 31 % 977 + row} for n in range(1_000)]
        for row in range(3)
    ]
    inputs = [json.dumps({"parties": each}) for each in lists]
    print(f"1,000 items by greedy: {median(model.generate, inputs):.0f} ms")
    rows, parser = [Row(model.generate(each), each) for each in inputs], Treebanker(grammar)
    counts = []
    print(f"  parsed back: {median(lambda row: counts.append(parser.count(row)), rows):.0f} ms")
    assert counts == [1] * len(rows)


if __name__ == "__main__":
    main()
