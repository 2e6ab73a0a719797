"""Draft with the default settings, train the context decision-maker, and score greedy's texts.

PCRU_DATA=folder python -m tests.benchmarks.drafting [wind] [czech] [e2e]
"""

import os
import random
import re
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from pcru_studio import PcruError, load_corpus, score
from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.authoring.drafting.draft import draft_grammar
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.model.training import train as train_on
from pcru_studio.engine.treebank.pool import summarise
from pcru_studio.wind.faithful import faults

# Patterns that say each of E2E's values, written apart from the drafting code.
FAMILY = r"(?:family|kids?|child|children)[- ](?:friendly|oriented)|children are welcome"
E2E = {
    "eatType": {value: value for value in ("coffee shop", "pub", "restaurant")},
    "food": {
        v: v for v in ("Chinese", "English", "Fast food", "French", "Indian", "Italian", "Japanese")
    },
    "area": {"city centre": "city cent(re|er)", "riverside": "riverside"},
    "familyFriendly": {
        "yes": rf"(?<!not )(?<!non[- ])(?<!not a )({FAMILY})",
        "no": rf"(not a |not |non[- ])({FAMILY})",
    },
    "priceRange": {
        **{
            value: value
            for value in ("cheap", "moderate", "less than £20", "£20-25", "more than £30")
        },
        "high": "high price|price range is high|prices are high|price range of high|expensive",
    },
    "customer rating": {
        **{value: value for value in ("1 out of 5", "3 out of 5", "5 out of 5")},
        **{v: rf"{v}(ly)? (customer )?rat|rating (is|of) {v}" for v in ("low", "average", "high")},
    },
}


def drafted(corpus):
    began = time.perf_counter()
    draft = draft_grammar(corpus)
    checked, middle = check_text(draft.text), time.perf_counter()
    grammar, settings = checked.require(), Settings(decision_maker="context")
    model = train_on(grammar, corpus.rows, settings, summaries=summarise(grammar, corpus.rows))
    print(
        f"  {draft.rules} rules in {middle - began:.0f} s, with {len(checked.diagnostics)} "
        f"warnings; trained in {time.perf_counter() - middle:.0f} s"
    )
    return model


def tested(model, rows):
    """Each distinct input with its text, which is empty if there is none."""
    references, texts = {}, {}
    for row in rows:
        references.setdefault(row.input, []).append(row.text)
    for given in references:
        try:
            texts[given] = model.generate(given)
        except PcruError:
            texts[given] = ""
    bleu = score(list(texts.values()), list(references.values())).bleu
    with_text = sum(bool(texts[row.input]) for row in rows)
    print(f"  BLEU-4 {bleu:.3f} on {len(texts)} inputs; a text for {with_text} of {len(rows)} rows")
    return texts


def wind(data):
    corpus = load_corpus(data / "wind/prodigy-meteo.tsv")
    rows, texts = random.Random(0).sample(corpus.rows, len(corpus.rows)), {}
    for fold in range(5):
        model = drafted(
            replace(corpus, rows=tuple(r for at, r in enumerate(rows) if at % 5 != fold))
        )
        texts |= {row: model.generate(rows[row]) for row in range(fold, len(rows), 5)}
    ordered = [texts[at] for at in range(len(rows))]
    print(f"  BLEU-4 {score(ordered, [row.text for row in rows]).bleu:.3f} over five folds")
    kinds = Counter()
    for row, text in zip(rows, ordered, strict=True):
        found = {fault.kind for fault in faults(row.input, text)}
        kinds.update(found)
        if "value" in found:
            print("   ", row.input, text)
    print("  texts with a wrong", ", ".join(f"{k}: {kinds[k]}" for k in ("value", "verb", "time")))


def czech(data):
    folder = data / "restaurants-cs"
    texts = tested(
        drafted(load_corpus(folder / "train.csv")), load_corpus(folder / "devel.csv").rows
    )
    labelled = sum(bool(re.search(r"[a-z_ ]+: \w", text)) for text in texts.values())
    print(f"  {labelled} texts fall back on a field's name")
    for given in random.Random(0).sample(sorted(texts), 15):
        print("   ", given, "->", texts[given])


def e2e(data):
    folder = data / "restaurants"
    texts = tested(
        drafted(load_corpus(folder / "trainset.csv")), load_corpus(folder / "devset.csv").rows
    )
    wrong = 0
    for given, text in texts.items():
        slots, rest = dict(re.findall(r"(\w[\w ]*)\[(.*?)\]", given)), text
        names = [slots.pop(field) for field in ("name", "near") if field in slots]
        for name in names:
            rest = rest.replace(name, "")
        said = {
            (f, v) for f, own in E2E.items() for v, p in own.items() if re.search(p, rest, re.I)
        }
        if said != {*slots.items()} or not all(text.count(name) for name in names):
            wrong += 1
            print("    differs in", said ^ {*slots.items()}, text)
    print(f"  {wrong} texts miss or add a slot. Thirty texts:")
    print(
        *(f"    {text}" for text in random.Random(0).sample(sorted(texts.values()), 30)), sep="\n"
    )


if __name__ == "__main__":
    for part in wind, czech, e2e:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(part.__name__)
            part(Path(os.environ["PCRU_DATA"]))
