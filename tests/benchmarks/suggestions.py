"""Delete ten well-used phrase rules from the wind grammar, and see what suggestions win back.

python -m tests.benchmarks.suggestions CORPUS [SEED ...]

Suggestions see a random half of the rows. The figure is for the other half.
"""

import sys
import time
from collections import Counter
from random import Random

from pcru_studio import load_corpus, load_grammar
from pcru_studio.authoring.checks.fixes import remove_rule
from pcru_studio.authoring.editing.changes import apply_fix
from pcru_studio.authoring.suggestions.ranking import apply_best
from pcru_studio.engine.grammar.terms import nonterminals
from pcru_studio.engine.loading import load_sources
from pcru_studio.engine.treebank.treebanker import Treebanker

DELETED, AMONG, APPLIED = 10, 25, 15


def without(grammar, text):
    document = load_sources(grammar.sources).document
    origin = document.origins[[rule.text for rule in grammar.rules].index(text)]
    edited = apply_fix(grammar.sources, remove_rule(origin))
    return load_sources({**grammar.sources, **edited}).grammar


def damaged(grammar, rows, random):
    """Without ten of the most used rules that are plain words, and not their relation's last."""
    uses = Counter(rule for each in Treebanker(grammar).summaries(rows) for rule in each.counts)
    phrases = [
        rule.text
        for rule in (grammar.rules[index] for index, _ in uses.most_common())
        if rule.right_text != '""'
        and not any(nonterminals(rule.right))
        and not any(item.variables() for item in rule.right)
        and len(grammar.relations[rule.left.relation]) > 1
    ][:AMONG]
    gone = []
    for text in random.sample(phrases, len(phrases)):
        if len(gone) < DELETED and (fewer := without(grammar, text)):
            grammar = fewer
            gone.append(text)
    return grammar, gone


def trial(rows, seed):
    random, whole = Random(seed), load_grammar("wind")
    rows = random.sample(rows, len(rows))
    seen, unseen = rows[::2], rows[1::2]
    broken, gone = damaged(whole, rows, random)
    mended, applied = apply_best(broken, seen, Treebanker(broken).summaries(seen), APPLIED)
    before, between, after = (Treebanker(each).derives for each in (whole, broken, mended))
    lost = [row for row in unseen if before(row) and not between(row)]
    return sum(map(after, lost)), len(lost), gone, [each.rule for each in applied]


if __name__ == "__main__":
    corpus = load_corpus(sys.argv[1]).rows
    for seed in map(int, sys.argv[2:] or range(5)):
        started = time.perf_counter()
        won, lost, gone, added = trial(corpus, seed)
        same = len(set(gone) & set(added))
        print(
            f"seed {seed}: {won} of {lost} lost rows won back ({won / lost:.1%}); "
            f"{same} of the {DELETED} rules restored as they were; "
            f"{time.perf_counter() - started:.0f} s"
        )
        print("  not restored:", "; ".join(sorted(set(gone) - set(added))))
        print("  added instead:", "; ".join(rule for rule in added if rule not in gone))
