"""A model's learned parts as JSON values, and back. They name rules by their text."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from pcru_studio.engine.corpus.tokens import without_dots
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.context.weights import ContextWeights
from pcru_studio.engine.model.generator import Model, Training
from pcru_studio.engine.model.ngram import Gram, NgramModel
from pcru_studio.engine.model.rule_counts import RuleCounts
from pcru_studio.engine.model.settings import Settings


class DamagedModelError(FileError):
    """Stored parameters make no sense. The message completes "the model file is damaged: "."""


def dump_parts(model: Model) -> dict[str, Any]:
    parameters: dict[str, Any] = {
        "rule_counts": {text: round(c, 9) for text, c in model.counts.by_text().items()},
        "ngram_counts": dump_ngram(model.ngram),
    }
    if model.context:
        parameters["context"] = {"cuts": model.context.cuts, "weights": model.context.weights}
    return {
        "decision_maker": model.decision_maker,
        "settings": {"ngram_order": model.ngram.order},
        "training": model.training and asdict(model.training),
        "parameters": parameters,
    }


def load_parts(grammar: Grammar, document: Mapping[str, Any]) -> Model:
    parameters, training = document["parameters"], document["training"]
    settings = Settings(False, document["settings"]["ngram_order"], document["decision_maker"])
    counts = parameters["rule_counts"]
    if strays := counts.keys() - {rule.text for rule in grammar.rules}:
        raise DamagedModelError(f"it counts a rule that its grammar lacks, {min(strays)}")
    if not all(0 <= count < 1e15 for count in counts.values()):
        raise DamagedModelError("a rule's count is not a number from 0 up")
    return Model(
        grammar,
        RuleCounts.from_texts(grammar, counts),
        # A stored model may tell ı from i, which tokens are not matched by.
        load_ngram(settings.ngram_order, parameters["ngram_counts"], without_dots),
        training and Training(**training | {"likelihoods": tuple(training["likelihoods"])}),
        _context(parameters["context"]) if settings.decision_maker == "context" else None,
    )


def dump_ngram(ngram: NgramModel) -> dict[str, int]:
    return {" ".join(gram): count for gram, count in sorted(ngram.counts.items())}


def load_ngram(
    order: int, counts: Mapping[str, int], key: Callable[[str], str] = str
) -> NgramModel:
    if not all(isinstance(count, int) and 0 < count < 1e15 for count in counts.values()):
        raise DamagedModelError("an n-gram's count is not a whole number from 1 up")
    grams = Counter[Gram]()
    for gram, count in counts.items():
        grams[tuple(key(gram).split(" "))] += count
    return NgramModel(order, grams)


def _context(stored: Mapping[str, Any]) -> ContextWeights:
    weights = (weight for row in stored["weights"].values() for weight in row.values())
    cuts = (cut for row in stored["cuts"].values() for cut in row)
    if not all(abs(weight) < 1e6 for weight in weights) or not all(map(math.isfinite, cuts)):
        raise DamagedModelError("a weight of its decision-maker is out of range")
    return ContextWeights(stored["cuts"], stored["weights"])
