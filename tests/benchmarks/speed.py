"""Times the five modes and the treebanker on wind forecasts.

Usage: python tests/benchmarks/speed.py [CORPUS]   (the default is the synthetic sample)
"""

import statistics
import sys
import time

import pcru_studio
from pcru_studio.engine.bundled import folder
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.treebank.treebanker import Treebanker

TARGETS = {"greedy": 2, "ngram": 20}  # milliseconds for a typical forecast


def milliseconds(work, items):
    """Processor time, so that other programs on the machine count for little."""
    times = []
    for item in items:
        began = time.process_time()
        work(item)
        times.append((time.process_time() - began) * 1000)
    return times


def report(name, times, target=None):
    median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    verdict = (
        "" if target is None else f"  target {target}: {'met' if median < target else 'MISSED'}"
    )
    print(f"{name:22} median {median:6.2f} ms   95th centile {high:6.2f} ms{verdict}")


def main():
    path = sys.argv[1] if len(sys.argv) > 1 else folder("corpora") / "wind-synthetic.tsv"
    grammar, rows = pcru_studio.load_grammar("wind"), pcru_studio.load_corpus(path).rows
    trained = pcru_studio.train(grammar, rows)
    inputs = list(dict.fromkeys(row.input for row in rows))
    print(f"{len(inputs)} distinct inputs, each seen once by a newly loaded model")
    for mode in MODES:
        model = Model(grammar, trained.counts, trained.ngram)
        times = milliseconds(lambda data, m=model, how=mode: m.generate(data, how), inputs)
        report(mode, times, TARGETS.get(mode))
    for name, raw in (("treebank with inputs", False), ("treebank raw", True)):
        parser = Treebanker(grammar)
        report(name, milliseconds(lambda r, p=parser, w=raw: p.parse(r, raw=w).summary(), rows))


if __name__ == "__main__":
    main()
