"""A model's learned parts as JSON values, and back. Rules are stored by their text."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import asdict
from sys import float_info
from typing import Annotated, Any, TypedDict

from msgspec import Meta, Struct

from pcru_studio.engine.corpus.tokens import without_dots
from pcru_studio.engine.errors import require_known
from pcru_studio.engine.file_format import DamagedError, validated
from pcru_studio.engine.grammar.base_generator import Grammar
from .context.weights import ContextWeights
from .generator import Model, Training
from .modes import ALL_MODES, MODES
from .ngram import Gram, NgramModel
from .rule_counts import RuleCounts
from .settings import Settings

NgramCounts = dict[str, Annotated[int, Meta(ge=1, lt=10**15)]]


class _Context(TypedDict):
    cuts: dict[str, list[int | Annotated[float, Meta(ge=-float_info.max, le=float_info.max)]]]
    weights: dict[str, dict[str, Annotated[float, Meta(gt=-1e6, lt=1e6)]]]


class _Parameters(Struct):
    rule_counts: dict[str, Annotated[float, Meta(ge=0, lt=1e15)]]
    ngram_counts: NgramCounts
    context: _Context | None = None


class _Settings(TypedDict):
    ngram_order: int


class _Stored(Struct):
    decision_maker: str
    settings: _Settings
    training: Training | None
    parameters: _Parameters
    mode: str = MODES[0]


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
    } | ({} if model.mode == MODES[0] else {"mode": model.mode})


def load_parts(grammar: Grammar, document: Mapping[str, Any]) -> Model:
    stored = validated(document, _Stored, {"parameters.rule_counts": "numbers from 0 up"})
    parameters, context = stored.parameters, stored.parameters.context
    settings = Settings(False, stored.settings["ngram_order"], stored.decision_maker)
    if unknown := parameters.rule_counts.keys() - {rule.text for rule in grammar.rules}:
        raise DamagedError(f"it counts a rule that its grammar lacks, {min(unknown)}")
    if settings.decision_maker == "context" and context is None:
        raise DamagedError("parameters has no context")
    require_known("mode", stored.mode, ALL_MODES)
    return Model(
        grammar,
        RuleCounts.from_texts(grammar, parameters.rule_counts),
        # A stored model may tell ı from i, which tokens are not matched by.
        load_ngram(settings.ngram_order, parameters.ngram_counts, without_dots),
        stored.training,
        ContextWeights(**context) if context and settings.decision_maker == "context" else None,
        stored.mode,
    )


def dump_ngram(ngram: NgramModel) -> dict[str, int]:
    return {" ".join(gram): count for gram, count in sorted(ngram.counts.items())}


def load_ngram(
    order: int, counts: Mapping[str, int], key: Callable[[str], str] = str
) -> NgramModel:
    grams = Counter[Gram]()
    for gram, count in counts.items():
        grams[tuple(key(gram).split(" "))] += count
    return NgramModel(order, grams)
