"""A learned system's parameters as JSON values, and back."""

from collections.abc import Mapping
from typing import Annotated, Any, TypedDict

from msgspec import Meta, Struct

from pcru_studio.engine.file_format import DamagedError, validated
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.parameters import NgramCounts, dump_ngram, load_ngram
from .generator import LearnedSystem, Parameters
from .lexicon import CASES, Lexicon, is_placeholder
from .rules import SourceSide, TranslationRule
from .scoring import DerivationFeatures, LanguageModel
from .synchronous import is_gap

_BAR = " ||| "
_MAX_NUMBER = 1e9


class _Parameters(Struct):
    weights: dict[str, Annotated[float, Meta(gt=-_MAX_NUMBER, lt=_MAX_NUMBER)]]
    worded_fields: frozenset[str]
    worded_values: frozenset[str]
    case: str
    spellings: dict[str, str]
    rules: list[str]
    ngram_counts: NgramCounts


class _Training(TypedDict):
    rows: int


class _Stored(Struct):
    training: _Training
    parameters: _Parameters


def dump(model: LearnedSystem) -> dict[str, Any]:
    """The stored keys. A rule is `source ||| target ||| features`; `#2` is the third symbol."""
    parameters, lexicon = model.parameters, model.parameters.lexicon
    return {
        "training": {"rows": parameters.rows},
        "parameters": {
            "weights": parameters.weights._asdict(),
            "worded_fields": sorted(lexicon.worded_fields),
            "worded_values": sorted(lexicon.worded_values),
            "case": lexicon.case,
            "spellings": lexicon.spellings,
            "rules": [
                _line(source, rule)
                for source, rules in sorted(parameters.table.items())
                for rule in rules
            ],
            "ngram_counts": dump_ngram(parameters.ngram),
        },
    }


def load(grammar: Grammar, document: Mapping[str, Any]) -> LearnedSystem:
    whole = validated(document, _Stored)
    stored = whole.parameters
    if stored.case not in CASES:
        raise DamagedError(f"its letter case is not one of {', '.join(CASES)}")
    if not all(spelled.lower() == word for word, spelled in stored.spellings.items()):
        raise DamagedError("a spelling is not that of its word")
    table: dict[SourceSide, list[TranslationRule]] = {}
    for source, rule in map(_rule, stored.rules):
        table.setdefault(source, []).append(rule)
    parameters = Parameters(
        whole.training["rows"],
        Lexicon(stored.worded_fields, stored.worded_values, stored.case, stored.spellings),
        table,
        load_ngram(LanguageModel.ORDER, stored.ngram_counts),
        DerivationFeatures(**stored.weights),
    )
    return LearnedSystem(document["system"], grammar, parameters)


def _line(source: SourceSide, rule: TranslationRule) -> str:
    target = (f"#{part}" if isinstance(part, int) else part for part in rule.target)
    return _BAR.join(map(" ".join, (source, target, map(str, rule[1:]))))


def _rule(line: str) -> tuple[SourceSide, TranslationRule]:
    sides = [[token for token in side.split(" ") if token] for side in line.split(_BAR)]
    if len(sides) == 3 and sides[0]:
        source, features = tuple(sides[0]), list(map(float, sides[2]))
        target = tuple(int(t[1:]) if t[0] == "#" and t[1:].isdecimal() else t for t in sides[1])
        used = [part for part in target if isinstance(part, int)]
        slots = {at for at, symbol in enumerate(source) if is_gap(symbol) or is_placeholder(symbol)}
        if set(used) == slots and all(abs(feature) < _MAX_NUMBER for feature in features):
            return source, TranslationRule(target, *features)
    raise DamagedError(f"a rule makes no sense: {line[:60]}")
