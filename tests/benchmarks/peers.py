"""The parser against NLTK's, in one process.

    PCRU_DATA=folder python -m tests.benchmarks.peers [commandtalk] [wind]

Loading a grammar and finding its left corners is timed for neither, and both run with Python's
cycle collector paused. Ours starts with nothing cached. On CommandTalk it is too quick to time
once, so its figure is the median of five runs, each with the grammar loaded again.
"""

import gc
import os
import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path

import nltk
from nltk.grammar import FeatStructNonterminal, FeatureGrammar, Production

from pcru_studio import Row, load_corpus, load_grammar, parse
from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.authoring.conversion.convert import convert_file
from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.garbage_collection import uncollected
from pcru_studio.engine.grammar.terms import UNTYPED, Nonterminal, Variable
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.support.commandtalk import commandtalk

EVERY = 30  # of the wind rows, as NLTK needs seconds for each


@uncollected()
def timed(work):
    gc.collect()
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def ours(grammar, texts):
    treebanker = Treebanker(grammar)
    return timed(lambda: [treebanker.count(Row(text)) for text in texts])


def report(name, mine, theirs, target):
    verdict = "met" if theirs / mine >= target else "MISSED"
    print(f"{name}: {mine:.3f} s against {theirs:.1f} s, {theirs / mine:.0f} times", end="")
    print(f" (target {target}: {verdict})", flush=True)


def time_commandtalk(data):
    path, sentences = commandtalk(data)
    counts, texts = zip(*sentences, strict=True)
    rules = convert_file(path).text

    def cold():
        match_keys.cache_clear()
        spent, found = ours(check_text(rules).require(), texts)
        assert tuple(found) == counts
        return spent

    mine = statistics.median(cold() for _ in range(5))
    treebanker = Treebanker(check_text(rules).require())
    whole, _ = timed(lambda: treebanker.summaries([Row(text) for text in texts]))
    peer = nltk.CFG.fromstring(path.read_text("latin-1"))
    parser = nltk.LeftCornerChartParser(peer)

    def count(words):
        try:
            return sum(1 for _ in parser.parse(words))
        except ValueError:  # a word that the grammar lacks
            return 0

    theirs, found = timed(lambda: [count(text.split()) for text in texts])
    assert tuple(found) == counts
    report(f"CommandTalk, {len(texts)} sentences, LeftCornerChartParser", mine, theirs, 30)
    print(f"  With partial derivations and rule counts too: {whole:.2f} s")


def without_types(grammar):
    """NLTK's features have no types, so only a variable that is printed keeps one."""

    def erased(rule):
        words = (item for item in rule.right if not isinstance(item, Nonterminal))
        printed = {variable for word in words for variable in word.variables()}

        def term(item):
            if not isinstance(item, Nonterminal):
                return item
            loose = [v for v in item.variables() if v not in printed]
            arguments = (Variable(a.name, UNTYPED) if a in loose else a for a in item.arguments)
            return Nonterminal(item.relation, tuple(arguments))

        return replace(rule, left=term(rule.left), right=tuple(map(term, rule.right)))

    return replace(grammar, rules=tuple(map(erased, grammar.rules)))


def as_features(grammar, tokens):
    def symbol(name, arguments):
        values = (
            nltk.Variable(f"?{a.name}") if isinstance(a, Variable) else repr(a.key)
            for a in arguments
        )
        features = {f"A{at}": value for at, value in enumerate(values)}
        return FeatStructNonterminal({nltk.featstruct.TYPE: name, **features})

    productions, printed = [], set()
    for rule in grammar.rules:
        right = []
        for item in rule.right:
            if isinstance(item, Nonterminal):
                right.append(symbol(item.relation, item.arguments))
                continue
            printed |= {variable.type for variable in item.variables()}
            for part in item.parts:
                is_text = isinstance(part, str)
                right += match_keys(part) if is_text else [symbol(f"_{part.type.name}", [part])]
        productions.append(Production(symbol(rule.left.relation, rule.left.arguments), right))
    for kind in printed:
        spelled = ((value, match_keys(value.text)) for value in kind.members())
        productions += [
            Production(symbol(f"_{kind.name}", [value]), keys)
            for value, keys in spelled
            if tokens.issuperset(keys)
        ]
    return FeatureGrammar(symbol(grammar.start[0].relation, ()), productions)


def time_wind(data):
    typed = load_grammar("wind")
    rows = load_corpus(data / "wind" / "prodigy-meteo.tsv").rows
    texts = [row.text for row in rows[::EVERY] if parse(typed, row.text).derivations]
    untyped, sentences = without_types(typed), [match_keys(text) for text in texts]
    peer = as_features(untyped, {token for tokens in sentences for token in tokens})
    parser = nltk.parse.FeatureEarleyChartParser(peer, max_time=None)

    def accepts(tokens):
        edges = parser.chart_parse(tokens).select(start=0, end=len(tokens), is_complete=True)
        return peer.start() in (edge.lhs() for edge in edges if not isinstance(edge.lhs(), str))

    theirs, accepted = timed(lambda: list(map(accepts, sentences)))
    assert all(accepted)
    for name, grammar in (("the same rules", untyped), ("ours with its types", typed)):
        mine, counts = ours(grammar, texts)
        assert all(counts)
        report(f"Raw wind, {len(texts)} texts, FeatureEarleyChartParser, {name}", mine, theirs, 100)


if __name__ == "__main__":
    if not os.environ.get("PCRU_DATA"):
        sys.exit(__doc__)
    for name, run in (("commandtalk", time_commandtalk), ("wind", time_wind)):
        if name in sys.argv[1:] or not sys.argv[1:]:
            run(Path(os.environ["PCRU_DATA"]))
