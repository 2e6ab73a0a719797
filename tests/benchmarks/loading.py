"""A cold load of large grammars, beside an older commit's and beside NLTK's, in one run.

    [PCRU_DATA=folder] python -m tests.benchmarks.loading COMMIT [GRAMMAR.pcru ...]

Each load has a fresh process, and is all that `pcru treebank` does to a grammar before it parses:
`load_grammar` and making a `Treebanker`. Imports are not timed. NLTK's is `CFG.fromstring`, for the
grammars that it can hold. A figure is the least CPU time of some turns, which the sides take in
rotation. With no files given, the grammars are synthetic, but for CommandTalk if the data is there.
"""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from random import Random

from pcru_studio import load_grammar
from pcru_studio.authoring.conversion.convert import convert_file
from pcru_studio.engine.syntax.statements import parse_file
from tests.support.commandtalk import commandtalk

CHECKOUT = Path(__file__).parents[2]
TURNS = 5
TARGET = 4

OURS = """
import pathlib, sys, time
import pcru_studio
from pcru_studio.engine.treebank.treebanker import Treebanker
assert pathlib.Path(pcru_studio.__file__).parents[1].samefile(".")
began = time.process_time()
Treebanker(pcru_studio.load_grammar(sys.argv[1]))
print(time.process_time() - began)
"""
NLTK = """
import pathlib, sys, time
import nltk
began = time.process_time()
nltk.CFG.fromstring(pathlib.Path(sys.argv[1]).read_text("latin-1"))
print(time.process_time() - began)
"""


def phrase_structure():
    """5,500 rules in NLTK's format, most of them long rows of nonterminals, as in a treebank."""
    chance = Random(0)
    phrases, tags = [f"PHRASE_{n}" for n in range(190)], [f"TAG_{n}" for n in range(350)]
    lines = [
        f"{left} -> {' '.join(chance.choices(phrases * 7 + tags, k=chance.randint(2, 6)))}"
        for left in phrases * 24
    ]
    return "\n".join(lines + [f"{tags[n % len(tags)]} -> 'word{n}'" for n in range(940)])


def multiplied(name, rules):
    """A bundled grammar, with copies of its rules under other names up to about that many."""
    grammar = load_grammar(name)
    [text] = grammar.sources.values()
    written, lines = text.split("\n"), []
    statements = list(parse_file(name, text).of_kind("rule", "relation"))
    for copy in range(1, rules // len(grammar.rules)):
        for line in (line for statement in statements for line in statement.lines):
            own = written[line.number - 1]
            ends = (node.end for node in line.node.walk() if node.kind == "RELATION")
            for end in sorted(ends, reverse=True):
                own = f"{own[:end]}_{copy}{own[end:]}"
            lines.append(own)
    return "\n".join([text, *lines])


def all_different():
    """The hardest case: each rule has expressions that no other has."""
    lines = ["input columns -> Part0", "let margin = sales - prior", "Part1400 -> ."]
    for n in range(1400):
        rest = f"Part{n + 1}"
        lines += (
            f'Part{n} when sales > {n} and shop = "s{n}" -> up {{number(sales * {n}, 2)}} {rest}',
            f"Part{n} when margin < {n}.5 -> down {{prior - {n}}} | {{words(margin + {n})}} {rest}",
            f"Part{n} otherwise -> no change",
        )
    return "\n".join(lines)


def samples(folder):
    """Each grammar's title and file, and its file in NLTK's format if it has one."""
    (folder / "phrases.cfg").write_text(phrase_structure(), "utf-8")
    peers = {"Phrase structure": folder / "phrases.cfg"}
    if data := os.environ.get("PCRU_DATA"):
        peers["CommandTalk"] = commandtalk(Path(data))[0]
    texts = {title: convert_file(path).text for title, path in peers.items()}
    texts["Typed arguments (wind, multiplied)"] = multiplied("wind", 5_500)
    texts["Expressions (earnings, multiplied)"] = multiplied("earnings", 5_500)
    texts["Expressions, all different"] = all_different()
    for number, (title, text) in enumerate(texts.items()):
        (path := folder / f"{number}.pcru").write_text(text, "utf-8")
        yield title, path, peers.get(title)


def seconds(script, checkout, path):
    command = [sys.executable, "-c", script, str(path)]
    return float(subprocess.run(command, cwd=checkout, stdout=subprocess.PIPE, check=True).stdout)


def compare(title, path, peer, older):
    sides = [(OURS, CHECKOUT, path), (OURS, older, path), *([(NLTK, older, peer)] if peer else [])]
    turns = [[seconds(*side) for side in sides] for _ in range(TURNS)]
    now, before, *theirs = map(min, zip(*turns, strict=True))
    verdict = "met" if before / now >= TARGET else "MISSED"
    print(
        f"{title}, {len(load_grammar(path).rules):,} rules: {now:.3f} s against {before:.2f} s, "
        f"{before / now:.1f} times (target {TARGET}: {verdict})",
        *(f"NLTK {each:.2f} s" for each in theirs),
        sep="; ",
        flush=True,
    )


def main(commit, *files):
    command = ["git", "archive", commit]
    archive = subprocess.run(command, cwd=CHECKOUT, stdout=subprocess.PIPE, check=True).stdout
    with tempfile.TemporaryDirectory() as name:
        older = Path(name, "older")
        with tarfile.open(fileobj=io.BytesIO(archive)) as tree:
            tree.extractall(older, filter="data")
        given = [(file, Path(file).resolve(), None) for file in files]
        for title, path, peer in given or samples(Path(name)):
            compare(title, path, peer, older)


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    main(*sys.argv[1:])
