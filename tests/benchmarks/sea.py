"""Coverage of real texts by the marine and shipping grammars, and of the same words shuffled.

PCRU_DATA=folder python -m tests.benchmarks.sea
"""

import os
from pathlib import Path
from random import Random

from pcru_studio import Row, load_corpus, load_grammar
from pcru_studio.engine.treebank.treebanker import Treebanker


def shuffled(text, chance):
    words = text.split()
    return " ".join(chance.sample(words, len(words)))


if __name__ == "__main__":
    for name, file in ("shipping", "uk-shipping.tsv"), ("marine", "nws-marine.tsv"):
        grammar, chance = load_grammar(name), Random(0)
        texts = [row.text for row in load_corpus(Path(os.environ["PCRU_DATA"], "wind", file)).rows]
        parser = Treebanker(grammar)
        print(f"{name}: {len(grammar.rules)} rules")
        for title, own in ("rows", texts), ("distinct texts", list(dict.fromkeys(texts))):
            real, mixed = (
                sum(parser.derives(Row(text), raw=True) for text in each) / len(own)
                for each in (own, [shuffled(text, chance) for text in own])
            )
            print(f"  {len(own):,} {title}: {real:.1%}; with the words shuffled, {mixed:.1%}")
