"""How well the check of values sees omissions and flips, on the human texts of real corpora.

python -m tests.benchmarks.values DATA
"""

import random
import sys
from pathlib import Path

from pcru_studio import load_corpus
from pcru_studio.engine.loading import load_text
from pcru_studio.evaluation.scores.cases import cases_of
from pcru_studio.evaluation.scores.values import ValueCheck

CORPORA = (
    "games/train.csv",
    "restaurants/trainset.csv",
    "televisions/train.csv",
    "restaurants-cs/train.csv",
)
OPPOSITES = {"yes": "no", "no": "yes", "true": "false", "false": "true"}
MOST_ROWS = 5_000
GRAMMAR = load_text("input slots -> S\nS -> text").grammar


def pairs_of(path):
    rows = load_corpus(path).rows
    cases = list(cases_of(GRAMMAR, rows, range(len(rows))).values())
    random.Random(0).shuffle(cases)
    return [(case.data, rows[at].text) for case in cases for at in case.rows][:MOST_ROWS]


def measure(path):
    pairs, chance = pairs_of(path), random.Random(0)
    check = ValueCheck(pairs, GRAMMAR)
    checked = {each.field for each in check.fields if not each.unchecked}
    values = [datum for data, _ in pairs for datum in data if datum.field in checked]
    omitted, flipped = [], []
    for data, text in pairs:
        if (extra := chance.choice(values)).field not in {datum.field for datum in data}:
            omitted.append(has(check.faults([*data, extra], text).missing, extra))
        for datum in (datum for datum in data if datum.value in OPPOSITES):
            other = datum._replace(value=OPPOSITES[datum.value])
            changed = [other if each is datum else each for each in data]
            flipped.append(has(check.faults(changed, text).wrong, datum))
    faults = [check.faults(*pair) for pair in pairs]
    print(f"{path.parent.name}: {len(checked)} of {len(check.fields)} fields checked")
    print(*(f"  {e.field}: {e.unchecked}" for e in check.fields if e.unchecked), sep="\n")
    for name, found in {
        "omissions seen": omitted,
        "flips seen": flipped,
        "human texts with a missing value": [bool(each.missing) for each in faults],
        "with a wrong one": [bool(each.wrong) for each in faults],
        "with an invented one": [bool(each.invented) for each in faults],
    }.items():
        print(f"  {name}: {sum(found) / len(found):.1%} of {len(found):,}")


def has(faults, datum):
    return any(fault.field == datum.field for fault in faults)


if __name__ == "__main__":
    for name in CORPORA:
        measure(Path(sys.argv[1], name))
