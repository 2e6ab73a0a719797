"""A learned system's parameters as JSON values, and back."""

from collections.abc import Mapping
from typing import Any

from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.parameters import DamagedModelError, dump_ngram, load_ngram
from pcru_studio.evaluation.baselines.generator import Learned, Parameters
from pcru_studio.evaluation.baselines.lexicon import CASES, Lexicon, is_placeholder
from pcru_studio.evaluation.baselines.rules import SourceSide, TranslationRule
from pcru_studio.evaluation.baselines.scoring import DerivationFeatures, LanguageModel
from pcru_studio.evaluation.baselines.synchronous import is_gap

_BAR = " ||| "
_MAX_NUMBER = 1e9


def dump(model: Learned) -> dict[str, Any]:
    """A rule is `source ||| target ||| features`. In a target, `#2` is the third symbol."""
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


def load(grammar: Grammar, document: Mapping[str, Any]) -> Learned:
    stored = document["parameters"]
    weights = DerivationFeatures(**stored["weights"])
    if not all(abs(weight) < _MAX_NUMBER for weight in weights):
        raise DamagedModelError("a weight is out of range")
    if stored["case"] not in CASES:
        raise DamagedModelError(f"its letter case is not one of {', '.join(CASES)}")
    if not all(spelled.lower() == word for word, spelled in stored["spellings"].items()):
        raise DamagedModelError("a spelling is not that of its word")
    fields, values = frozenset(stored["worded_fields"]), frozenset(stored["worded_values"])
    table: dict[SourceSide, list[TranslationRule]] = {}
    for line in stored["rules"]:
        source, rule = _rule(line)
        table.setdefault(source, []).append(rule)
    parameters = Parameters(
        int(document["training"]["rows"]),
        Lexicon(fields, values, stored["case"], stored["spellings"]),
        table,
        load_ngram(LanguageModel.ORDER, stored["ngram_counts"]),
        weights,
    )
    return Learned(document["system"], grammar, parameters)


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
    raise DamagedModelError(f"a rule makes no sense: {line[:60]}")
