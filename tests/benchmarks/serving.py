"""Measures `pcru serve`: its start-up, a request over a pipe, its memory, and the install's size.

Usage: python -m tests.benchmarks.serving [REQUESTS]

It makes a light install in a temporary folder, so it needs pip's index, and Linux for /proc.
"""

import json
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from itertools import cycle, islice
from pathlib import Path

from pcru_studio import load_corpus, load_grammar, save_model, train

ROOT = Path(__file__).parents[2]
MODELS = ("wind", "paper"), ("wind", "context"), ("football", "paper"), ("election", "paper")
# As a server has it: buffered, with bytecode, and with no checkout on the path.
PLAIN = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


def megabytes(folder):
    return sum(path.lstat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def start_up(folder, *command, sent=b""):
    """The least processor time of five runs."""

    def once():
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, input=sent, capture_output=True, check=True, env=PLAIN, cwd=folder)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(5))


def usage(process):
    """A running process's processor time in seconds, and its resident memory in MB."""
    folder = Path("/proc", str(process.pid))
    ticks = sum(map(int, (folder / "stat").read_text().rpartition(")")[2].split()[11:13]))
    resident = re.search(r"VmRSS:\s+(\d+)", (folder / "status").read_text())[1]
    return ticks / os.sysconf("SC_CLK_TCK"), int(resident) * 1024 / 1e6


def requests(rows):
    """The rows over and over. Where they have fields, one changes, so that no input repeats."""
    for at, row in enumerate(cycle(rows)):
        fields = {
            name: json.loads(cell) if cell.startswith("[") else cell
            for name, cell in row.columns.items()
        }
        first = next(iter(fields))
        data = row.input or {**fields, first: f"{fields[first]} {at}"}
        yield json.dumps({"input": data}).encode() + b"\n"


def converse(command, lines, count):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=PLAIN, bufsize=-1, **pipes) as server:
        waits, used = [], []
        for at, line in enumerate(islice(lines, count + 1)):
            started = time.perf_counter()
            server.stdin.write(line)
            server.stdin.flush()
            answer = server.stdout.readline()
            waits.append(time.perf_counter() - started)
            assert answer.startswith(b'{"text"'), answer
            if at in (0, count // 2, count):
                used.append(usage(server))
    print(
        f"  a request: {(used[-1][0] - used[0][0]) / count * 1000:.2f} ms of processor time, "
        f"median wait {statistics.median(waits) * 1000:.2f} ms\n"
        f"  memory after 1, {count // 2:,} and {count:,}: "
        + ", ".join(f"{resident:.0f} MB" for _, resident in used)
    )


def main(count=4_000):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        venv.create(folder, symlinks=True, with_pip=True)
        python, pcru, empty = folder / "bin/python", folder / "bin/pcru", megabytes(folder / "lib")
        subprocess.run(
            [python, "-m", "pip", "install", "-qq", ROOT / "light"], check=True, env=PLAIN
        )
        print(f"The light install adds {megabytes(folder / 'lib') - empty:.0f} MB")
        print(f"import pcru_studio: {start_up(folder, python, '-c', 'import pcru_studio'):.2f} s")
        for name, decision_maker in MODELS:
            rows, file = load_corpus(f"{name}-synthetic").rows, folder / "m.pcrumodel"
            save_model(train(load_grammar(name), rows, decision_maker=decision_maker), file)
            seconds = start_up(folder, pcru, "serve", file, sent=next(requests(rows)))
            print(f"{name}, {decision_maker}\n  start and one answer: {seconds:.2f} s")
            converse([pcru, "serve", file], requests(rows), count)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
