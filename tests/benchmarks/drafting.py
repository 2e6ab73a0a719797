"""Draft with the default settings, train the context decision-maker, and score held-out rows.

PCRU_DATA=folder python -m tests.benchmarks.drafting [NAME ...] [--texts FOLDER]

With --texts, it saves 50 greedy and 50 roulette texts of each corpus beside their data.
"""

import argparse
import csv
import os
import random
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from pcru_studio import PcruError, load_corpus, score
from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.authoring.drafting.draft import draft_grammar
from pcru_studio.authoring.drafting.top_rules import LAST_RESORT
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.model.training import trained
from pcru_studio.engine.progress import no_progress
from pcru_studio.wind.faithful import faults
from tests.support.template_sheets import TEMPLATES, write_sheet

SPLITS = {
    "games": ("games/train.csv", "games/valid.csv"),
    "games-500": ("games/train.csv", "games/valid.csv"),
    "televisions": ("televisions/train.csv", "televisions/valid.csv"),
    "e2e": ("restaurants/trainset.csv", "restaurants/devset.csv"),
    "czech": ("restaurants-cs/train.csv", "restaurants-cs/devel.csv"),
}
TO_READ = 50


def drafted(corpus, quiet=False):
    began = time.perf_counter()
    draft = draft_grammar(corpus)
    checked, middle = check_text(draft.text), time.perf_counter()
    settings = Settings(decision_maker="context")
    model = trained(checked.require(), corpus.rows, settings, no_progress, in_parallel=True).model
    if not quiet:
        print(
            f"  {draft.rules} rules in {middle - began:.0f} s, with {len(checked.diagnostics)} "
            f"warnings; trained in {time.perf_counter() - middle:.0f} s"
        )
    return model


def written(model, row, mode="greedy"):
    """The text, which is empty if there is none, and whether it has a last resort."""
    try:
        found = model.realise(row, mode, row.line)
    except PcruError:
        return "", False
    relations = (model.grammar.rules[choice.rule].left.relation for choice in found.choices)
    return found.text, LAST_RESORT in relations


def report(cases):
    """Each case is a model, a row and its references."""
    texts, plain = zip(*(written(model, row) for model, row, _ in cases), strict=True)
    print(
        f"  BLEU-4 {score(texts, [own for *_, own in cases]).bleu:.3f} on {len(cases)} inputs; "
        f"{sum(not text for text in texts)} have no text, and {sum(plain)} a last resort"
    )
    return texts


def held_out(data, name):
    corpus, tested = (load_corpus(data / each) for each in SPLITS[name])
    if name == "games-500":
        corpus = replace(corpus, rows=tuple(random.Random(0).sample(corpus.rows, 500)))
    model, by_input = drafted(corpus), {}
    for row in tested.rows:
        by_input.setdefault(row.shown_input, (model, row, []))[2].append(row.text)
    report(cases := list(by_input.values()))
    return cases


def wind(data):
    corpus = load_corpus(data / "wind/prodigy-meteo.tsv")
    rows, cases = random.Random(0).sample(corpus.rows, len(corpus.rows)), []
    for fold in range(5):
        others = tuple(row for at, row in enumerate(rows) if at % 5 != fold)
        model = drafted(replace(corpus, rows=others), quiet=fold > 0)
        cases += [(model, row, [row.text]) for row in rows[fold::5]]
    pairs = zip(cases, report(cases), strict=True)
    kinds = Counter(
        kind for case, text in pairs for kind in {f.kind for f in faults(case[1].input, text)}
    )
    print("  texts with a wrong", ", ".join(f"{k}: {kinds[k]}" for k in ("value", "verb", "time")))
    return cases


def templates():
    with tempfile.TemporaryDirectory() as folder:
        for template in TEMPLATES:
            exact = []
            for seed in range(100, 105):
                seen = load_corpus(write_sheet(Path(folder, "a.csv"), template, 80, seed))
                unseen = load_corpus(write_sheet(Path(folder, "b.csv"), template, 200, -seed * 7))
                model = drafted(seen, quiet=True)
                exact.append(sum(written(model, row)[0] == row.text for row in unseen.rows) / 200)
            print(f"  {template.__name__}: exact for {', '.join(f'{each:.1%}' for each in exact)}")


def save_texts(path, cases):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["mode", "data", "text"])
        for seed, mode in enumerate(("greedy", "roulette")):
            for model, row, _ in random.Random(seed).sample(cases, TO_READ):
                writer.writerow([mode, row.shown_input, written(model, row, mode)[0]])


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", default=[*SPLITS, "wind", "templates"])
    parser.add_argument("--texts", type=Path)
    options = parser.parse_args()
    for name in options.names:
        print(name, flush=True)
        if name == "templates":
            templates()
            continue
        data = Path(os.environ["PCRU_DATA"])
        cases = wind(data) if name == "wind" else held_out(data, name)
        if options.texts:
            save_texts(options.texts / f"{name}.csv", cases)


if __name__ == "__main__":
    main()
