"""How treebanking grows with the corpus, and how little an edit costs. The rows are synthetic.

python -m tests.benchmarks.scale [ROWS ...]   (the default is 2000 20000 200000; Linux only)
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from corpora import make_wind
from pcru_studio import load_corpus, load_grammar
from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.engine.bundled import folder
from pcru_studio.engine.treebank.refresh import refresh
from pcru_studio.engine.treebank.treebanker import Treebanker

PHRASES = {  # rare and common ones, each as the grammar writes it
    "picking up": " | picking up",
    "moderating": " | moderating",
    "in any Showers": " | in any Showers",
    "with gusts to": " | with gusts to",
    "midnight": " | midnight",
    "freshening": " | freshening",
    "gradually": "gradually | ",
}


def seconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def time_edits():
    whole, rows = load_grammar("wind"), load_corpus(folder("corpora") / "wind-synthetic.tsv").rows
    before = Treebanker(whole).summaries(rows)
    print(f"Refreshing {len(rows):,} rows, as a share of a cold run (target 20%)")
    for phrase, written in PHRASES.items():
        fewer = check_text(whole.sources["wind.pcru"].replace(written, "", 1)).require()
        assert len(fewer.rules) == len(whole.rules) - 1
        after = Treebanker(fewer).summaries(rows)
        shares = [
            seconds(refresh, Treebanker(new), old, rows, known)
            / seconds(Treebanker(new).summaries, rows)
            for old, new, known in ((whole, fewer, before), (fewer, whole, after))
        ]
        print(f"  {phrase:16} removed {shares[0]:4.0%}   added {shares[1]:4.0%}", flush=True)


def megabytes(process):
    """Of a process and all its descendants, with shared pages counted once."""
    total = 0
    with suppress(OSError):
        for line in Path(f"/proc/{process}/smaps_rollup").read_text().splitlines():
            total += int(line.split()[1]) / 1024 if line.startswith("Pss:") else 0
        for listing in Path(f"/proc/{process}/task").glob("*/children"):
            total += sum(map(megabytes, listing.read_text().split()))
    return total


def time_sizes(sizes, scratch):
    print("pcru train wind, on distinct rows (targets: 12 times for 10 times the rows, and 1 GB)")
    last = None
    for size in sizes:
        (scratch / "rows.tsv").write_text(make_wind.corpus(size))
        command = [sys.executable, "-m", "pcru_studio.cli", "train", "wind", "rows.tsv", "-o", "m"]
        began, peak = time.perf_counter(), 0
        with subprocess.Popen(command, cwd=scratch, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                peak = max(peak, megabytes(process.pid))
                time.sleep(0.1)
        assert process.returncode == 0
        spent = time.perf_counter() - began
        growth = f", {spent / last:.1f} times the last" if last else ""
        print(
            f"  {size:7,} rows: {spent:.1f} s, {peak:.0f} MB in all processes{growth}", flush=True
        )
        last = spent


if __name__ == "__main__":
    time_edits()
    with tempfile.TemporaryDirectory() as name:
        time_sizes([*map(int, sys.argv[1:])] or [2_000, 20_000, 200_000], Path(name))
