"""Coverage, faithfulness and held-out BLEU of the wind grammar on real forecasts.

    PCRU_DATA=folder python tests/benchmarks/wind_quality.py [--rows 1-190] [--seeds 0 1 2 3 4]

The folder holds wind/prodigy-meteo.tsv. docs/results.md explains the figures.
"""

import argparse
import os
import random
from collections import defaultdict
from pathlib import Path
from statistics import mean

from sacrebleu.metrics import BLEU

from pcru_studio.engine.corpus.files import load_corpus
from pcru_studio.engine.loading import load_grammar
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.model.training import train
from pcru_studio.engine.treebank.treebanker import Treebanker, coverage
from pcru_studio.wind.faithful import faults

FOLDS = 5
DEVELOPMENT = 190  # the rows that the grammar was written from

# Test-set BLEU-4 and mean words in Belz 2008: Table 1 and section 4.4.6.
PAPER = {
    "greedy": (0.636, 11.51),
    "roulette": (0.496, 10.48),
    "viterbi": (0.519, 7.54),
    "ngram": (0.514, 7.66),
    "random": (0.313, 19.43),
}
PAPER_CORPUS_WORDS = 11.28

UNFAITHFUL = {
    "value": "its speeds or directions differ from the vector's",
    "verb": "a verb contradicts the vector",
    "time": "a time phrase is over three hours from the stamp",
}


def held_out(grammar, rows, summaries, seed, modes=MODES):
    """For each mode, every row's text from a model that was trained without the row's fold."""
    order = list(range(len(rows)))
    random.Random(seed).shuffle(order)
    texts = {mode: [""] * len(rows) for mode in modes}
    for fold in range(FOLDS):
        test = set(order[fold::FOLDS])
        kept = [i for i in range(len(rows)) if i not in test]
        model = train(grammar, [rows[i] for i in kept], summaries=[summaries[i] for i in kept])
        for i in test:
            for mode in modes:
                texts[mode][i] = model.generate(rows[i].input, mode, seed)
    return texts


def bleu(texts, rows):
    return BLEU(lowercase=True).corpus_score(texts, [[row.text for row in rows]]).score / 100


def words(texts):
    return mean(len(text.split()) for text in texts)


def cause(row, raw_summary):
    """Why a row has no derivation from its own input."""
    if found := faults(row.input, row.text):
        return UNFAITHFUL[found[0].kind]
    if raw_summary.status == "full":
        return "the grammar has this wording, but not for these data"
    return "a typing mistake, or a wording outside the grammar"


def report_coverage(rows, first, paired, raw):
    faithful = sum(not faults(row.input, row.text) for row in rows)
    print(f"{len(rows)} rows, of which {faithful} ({faithful / len(rows):.1%}) are faithful")
    print(f"Coverage: {coverage(paired):.1%} from their own input, {coverage(raw):.1%} as raw text")
    causes = defaultdict(list)
    for i, row in enumerate(rows):
        if paired[i].status != "full":
            causes[cause(row, raw[i])].append(f"    {first + i:4}  {row.text}")
    for name, lines in sorted(causes.items()):
        print(f"  {len(lines)} where {name}", *lines, sep="\n")


def report_modes(grammar, rows, summaries, seeds):
    runs = [held_out(grammar, rows, summaries, seed) for seed in seeds]
    print("mode       BLEU  lowest highest  paper   words  paper   faithful")
    for mode in MODES:
        scores = [bleu(run[mode], rows) for run in runs]
        texts = [text for run in runs for text in run[mode]]
        pairs = zip(rows * len(runs), texts, strict=True)
        faithful = sum(not faults(row.input, text) for row, text in pairs)
        print(
            f"{mode:9} {mean(scores):5.3f} {min(scores):7.3f} {max(scores):7.3f}"
            f" {PAPER[mode][0]:6.3f} {words(texts):7.2f} {PAPER[mode][1]:6.2f}"
            f"   {faithful}/{len(texts)}"
        )
    print(f"{'corpus':38} {words(row.text for row in rows):7.2f} {PAPER_CORPUS_WORDS:6.2f}")


def report_split(grammar, rows, summaries):
    """The grammar's contexts were chosen on the first rows, so score the others by themselves."""
    model = train(grammar, rows[:DEVELOPMENT], summaries=summaries[:DEVELOPMENT])
    others = rows[DEVELOPMENT:]
    covered = coverage(summaries[DEVELOPMENT:])
    score = bleu([model.generate(row.input) for row in others], others)
    print(
        f"\nRows {DEVELOPMENT + 1} to {len(rows)}: coverage {covered:.1%},"
        f" greedy BLEU {score:.3f} when trained on rows 1 to {DEVELOPMENT}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", help="only these data rows, as in 1-190")
    parser.add_argument("--seeds", type=int, nargs="+", default=range(5), help="fold seeds")
    options = parser.parse_args()
    if not os.environ.get("PCRU_DATA"):
        parser.error("set PCRU_DATA to the folder that holds wind/prodigy-meteo.tsv")
    rows = load_corpus(Path(os.environ["PCRU_DATA"], "wind", "prodigy-meteo.tsv")).rows
    first, last = map(int, options.rows.split("-")) if options.rows else (1, len(rows))
    rows = rows[first - 1 : last]

    grammar = load_grammar("wind")
    treebanker = Treebanker(grammar)
    paired, raw = treebanker.summaries(rows), treebanker.summaries(rows, raw=True)
    report_coverage(rows, first, paired, raw)
    for title, summaries in (("with the inputs", paired), ("on raw text", raw)):
        print(f"\nTrained {title}: {FOLDS} folds, seeds {list(options.seeds)}")
        report_modes(grammar, rows, summaries, options.seeds)
    if not options.rows:
        report_split(grammar, rows, paired)


if __name__ == "__main__":
    main()
