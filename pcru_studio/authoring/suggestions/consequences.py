"""What a suggested edit does to the generated texts, which parsing alone does not show."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import fmean

from pcru_studio.authoring.corrections.effect import ChangedText
from pcru_studio.authoring.editing.changes import edited_grammar
from pcru_studio.authoring.proofreading.flags import DOUBLED, sentence_flags
from pcru_studio.authoring.proofreading.wording import TextWording
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.derivation import Derivation
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.rule_counts import RuleCounts
from pcru_studio.engine.model.training import equal_counts
from pcru_studio.engine.treebank.parse import Summary
from .suggestion import Consequences, Suggestion

_OWN_ROWS, _OTHER_ROWS = 4, 20
_DRAWS = 3
_CERTAIN = 1e9  # a count with which a rule is chosen wherever it can be


class ConsequenceFinder:
    """Goes by the rules' counts, on a few of an edit's own rows and a sample of the others."""

    def __init__(self, grammar: Grammar, rows: Sequence[Row], summaries: Sequence[Summary]) -> None:
        self._rows, self._model = rows, Model(grammar, equal_counts(grammar, summaries))
        self._sample = range(0, len(rows), len(rows) // _OTHER_ROWS + 1)
        self._texts: dict[int, str] = {}

    def added_to(self, suggestion: Suggestion) -> Suggestion:
        grammar, counts = edited_grammar(self._model.grammar, suggestion.fix), self._model.counts
        known = {rule.text for rule in counts.grammar.rules}
        new = [at for at, r in enumerate(grammar.rules if grammar else ()) if r.text not in known]
        if not (grammar and new):
            return suggestion
        own = suggestion.rows or suggestion.found_in

        forced, trained = (
            Model(grammar, RuleCounts.from_texts(grammar, counts.by_text() | more))
            for count in (_CERTAIN, len(own))
            for more in [{grammar.rules[at].text: count for at in new}]
        )
        trained.expander = forced.expander  # the forests are the same
        shown, shares, doubles, changed = list[ChangedText](), list[float](), False, 0
        rows = list(dict.fromkeys([*own[:_OWN_ROWS], *self._sample]))
        for row in rows:
            with suppress(PcruError):
                form = forced.form(self._rows[row])
                before = self._before(row)
                changed += trained.generate(form) != before
                using = (d for d in self._derivations(forced, form) if _uses(d, new))
                if derivation := next(using, None):
                    wording = TextWording(derivation)
                    shown.append(ChangedText(row, before, wording.text))
                    shares += _shares(derivation, new, trained.counts)
                    doubles = doubles or _doubles(wording, new)
        rule = grammar.rules[new[0]]
        found = Consequences(
            fmean(shares) if shares else None,
            rule.right_text == '""' and suggestion.kind == "rule",
            doubles,
            changed,
            len(rows),
            tuple({each.after: each for each in shown}.values()),
        )
        return replace(suggestion, consequences=found)

    def _before(self, row: int) -> str:
        if row not in self._texts:
            self._texts[row] = ""
            with suppress(PcruError):
                self._texts[row] = self._model.generate(self._rows[row])
        return self._texts[row]

    @staticmethod
    def _derivations(model: Model, form: Form) -> Iterator[Derivation]:
        yield model.derive(form)
        yield from (model.derive(form, "roulette", seed) for seed in range(_DRAWS))


def _uses(derivation: Derivation, rules: Sequence[int]) -> bool:
    return any(step.compiled.index in rules for step in derivation.steps)


def _shares(derivation: Derivation, rules: Sequence[int], counts: RuleCounts) -> Iterator[float]:
    for step in derivation.steps:
        if step.is_authors and step.compiled.index in rules:
            yield counts.probabilities([step.compiled.index, *step.rivals])[0]


def _doubles(wording: TextWording, rules: Sequence[int]) -> bool:
    """Whether a sentence that has words of the new rules says some twice in a row."""
    holders = wording.derivation.holders
    return any(
        DOUBLED in flags and any(holders[at].compiled.index in rules for at in sentence.words)
        for sentence, flags in zip(wording.sentences, sentence_flags(wording), strict=True)
    )
