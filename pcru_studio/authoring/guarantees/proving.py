"""Deciding guarantees for many inputs, and saying what was and was not proved."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Literal

from pcru_studio.authoring.loose_expressions import read_expression
from pcru_studio.authoring.verdict import Counterexample, Verdict
from pcru_studio.engine.corpus.groups import by_input
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError, PcruError
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.expansion.expander import Expander, Expansion
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expressions.data import is_present
from pcru_studio.engine.expressions.reading import fields_read
from pcru_studio.engine.expressions.scope import RecordScope, scopes_of
from pcru_studio.engine.forest.packed import Tree
from pcru_studio.engine.garbage_collection import seldom_collected
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import Expression, FieldName, field_path
from pcru_studio.engine.model.derivation import Derivation
from pcru_studio.engine.progress import Progress, no_progress
from pcru_studio.engine.records.fields import key_of, names_by_key
from pcru_studio.engine.records.readers import SEQUENCE_FIELDS
from pcru_studio.engine.syntax.hints import closest, did_you_mean
from pcru_studio.engine.wording import count_text, counted
from .alike_inputs import AlikeInputs
from .field_search import FieldSearch, Omission
from .guarantee import Guarantee
from .phrase_reader import PhraseReader
from .phrase_search import PhraseSearch

_Outcome = Literal["held", "broken", "no text"]
_MOST_KNOWN = 50_000  # shapes of input


@seldom_collected()
def prove(
    grammar: Grammar,
    guarantees: Sequence[Guarantee],
    rows: Sequence[Row],
    progress: Progress = no_progress,
) -> dict[Guarantee, Verdict]:
    """Decide each guarantee over every derivation of the rows' inputs."""
    expander = Expander(grammar)
    verdicts: dict[Guarantee, Verdict] = {}
    proofs: list[_Proof] = []
    for guarantee in dict.fromkeys(guarantees):
        try:
            proofs.append(
                (_Phrase if guarantee.never_says else _Field)(expander.matcher.use, guarantee)
            )
        except PcruError as error:
            verdicts[guarantee] = Verdict(False, f"It cannot be tried. {error}")
    inputs = _inputs(expander, rows) if proofs else []
    known = {key_of(field) for field in grammar.input.fields} if grammar.input else set()
    for done, row in enumerate(inputs):
        progress(done, len(inputs))
        try:
            form = expander.forms.of_row(row)
        except PcruError:
            for proof in proofs:
                proof.outcomes["no text"] += 1
            continue
        known.update(*(names_by_key(tuple(record)) for record in form.records))
        _decide(expander, row, form, proofs)
    return verdicts | {proof.guarantee: proof.verdict(len(inputs), known) for proof in proofs}


def _inputs(expander: Expander, rows: Sequence[Row]) -> list[Row]:
    """The first row of each input. With none, and no input line, the start symbol."""
    line = expander.matcher.grammar.input
    found = [group[0] for group in by_input(filter(expander.forms.has_input, rows), line)]
    return found or ([] if line else [Row()])


def _decide(expander: Expander, row: Row, form: Form, proofs: Sequence["_Proof"]) -> None:
    @cache
    def expansion() -> Expansion | None:
        with suppress(InputError):
            found = expander.attempt(form)
            return found if isinstance(found, Expansion) else None
        return None

    for proof in proofs:
        try:
            proof.add(row, form, expansion)
        except PcruError as error:
            proof.undecided.append(f"{row.shown_input}: {error}")


class _Proof:
    """One guarantee's tally, input by input."""

    alike: AlikeInputs

    def __init__(self, use: DataUse, guarantee: Guarantee) -> None:
        self.grammar, self.guarantee, self._evaluator = use.grammar, guarantee, use.evaluator
        self.outcomes = Counter[_Outcome]()
        self.undecided: list[str] = []
        self.first: Verdict | None = None  # for the first input that breaks it
        self._known: dict[Hashable, _Outcome] = {}
        if (guarantee.when or guarantee.always_says) and not self.grammar.input:
            raise InputError("The grammar has no input line, so its inputs have no fields.")
        self._condition = read_expression(self.grammar, guarantee.when) if guarantee.when else None
        self.expressions: list[Expression] = [self._condition] if self._condition else []

    def add(self, row: Row, form: Form, expansion: Callable[[], Expansion | None]) -> None:
        if not (records := self.records(form)):
            return
        key = (shape := self.alike.key(form)) and (shape, *records)
        if (outcome := self._known.get(key)) is None:
            found = expansion()
            outcome = "no text" if not found else "held" if self.holds(row, found) else "broken"
            if key and len(self._known) < _MOST_KNOWN:
                self._known[key] = outcome
        self.outcomes[outcome] += 1

    def records(self, form: Form) -> Sequence[int]:
        """The records that the guarantee is about."""
        if self._condition is None:
            return range(len(form.records) or 1)
        tops: Sequence[RecordScope] = form.tops or scopes_of(form.records)
        return [top.index for top in tops if self._evaluator.holds(self._condition, top)]

    def holds(self, row: Row, expansion: Expansion) -> bool:
        """Search an input's forest, and keep the first counterexample."""
        raise NotImplementedError

    def verdict(self, inputs: int, known: set[str]) -> Verdict:
        guarantee, broken, failed = (
            self.guarantee,
            self.outcomes["broken"],
            self.outcomes["no text"],
        )
        tried = self.outcomes["held"] + broken
        which = f" where {guarantee.when}" if guarantee.when else ""
        if guarantee.always_says:
            which = f" with {guarantee.always_says}{which}"
        if self.first:
            does = "can say it" if guarantee.never_says else "can leave it out"
            share = f"{count_text(broken)} of {counted(tried, 'input')}{which} {does}."
            example = self.first.counterexample and self.first.counterexample._replace(share=share)
            return Verdict(False, f"{share} {self.first.reason}", self.first.steps, None, example)
        if not inputs:
            return Verdict(False, "Nothing is proved: the project has no inputs. Open a corpus.")
        if unknown := self._unknown(known):
            hint = did_you_mean(closest(unknown, known))
            return Verdict(False, f"It cannot be tried. No input has a field {unknown}.{hint}")
        if self.undecided:
            some = counted(len(self.undecided), "input")
            return Verdict(False, f"It cannot be decided for {some}, such as {self.undecided[0]}")
        lacking = f" There is no text for {counted(failed, 'input')}." if failed else ""
        if not tried:
            reason = f"Nothing is proved: the project has no input{which} that has a text."
            return Verdict(True, reason, is_weak=True)
        return Verdict(
            True,
            f"Proved for every derivation, so every mode and seed, of {counted(tried, 'input')}"
            f"{which}.{lacking} It is not proved for inputs outside the project.",
        )

    def _unknown(self, known: set[str]) -> str:
        """A field that neither the rules nor any input has, and so is likely to be misspelt."""
        reads = (r for each in self.expressions for r in fields_read(each, self.grammar.lets))
        for read in (read for read in reads if not read.level):
            top = key_of(read.path[0])
            is_known = any(key == top or key.startswith(f"{top}_") for key in known)
            if not is_known and top not in SEQUENCE_FIELDS:
                return read.path[0].name
        return ""


class _Phrase(_Proof):
    def __init__(self, use: DataUse, guarantee: Guarantee) -> None:
        super().__init__(use, guarantee)
        self._search = PhraseSearch(reader := PhraseReader(use.grammar, guarantee.never_says))
        self.alike = AlikeInputs(use, reader.plain_value)

    def holds(self, row: Row, expansion: Expansion) -> bool:
        if (tree := self._search.tree(expansion)) and not self.first:
            self._keep(row, expansion, tree)
        return tree is None

    def _keep(self, row: Row, expansion: Expansion, tree: Tree) -> None:
        derivation = Derivation(expansion, tree)
        text, spans = derivation.written()
        start, end = self._search.reader.find(text) or (0, 0)
        stretches: dict[str, tuple[int, int]] = {}
        for holder, (first, last) in zip(derivation.holders, spans, strict=True):
            if first < end and start < last and holder.compiled.index >= 0:
                rule = self.grammar.rules[holder.compiled.index].text
                stretches[rule] = stretches.get(rule, (max(first, start),))[0], min(last, end)
        steps = tuple((rule, text[slice(*own)]) for rule, own in stretches.items())
        example = Counterexample(row, text, next(iter(stretches), ""))
        by = f", by {' and '.join(stretches)}" if stretches else ", from the input itself."
        self.first = Verdict(False, _shown(example) + by, steps, counterexample=example)


class _Field(_Proof):
    def __init__(self, use: DataUse, guarantee: Guarantee) -> None:
        super().__init__(use, guarantee)
        field: Expression = FieldName(guarantee.always_says.strip().strip("`"), quoted=True)
        with suppress(InputError):  # a column's name, as its header spells it, may be no expression
            written = read_expression(use.grammar, "_".join(guarantee.always_says.split()), "any")
            field = written if field_path(written) else field
        self.expressions.append(field)
        self._search = FieldSearch(use.grammar, "_".join(map(key_of, field_path(field))), field)
        self.alike, self._field = AlikeInputs(use, lambda _: ""), field

    def records(self, form: Form) -> Sequence[int]:
        tops = form.tops or scopes_of(form.records)
        value = partial(self._evaluator.value, self._field)
        return [at for at in super().records(form) if is_present(value(tops[at]))]

    def holds(self, row: Row, expansion: Expansion) -> bool:
        line = self._search.filled(expansion.form)
        tops = (line.tops[at] for at in self.records(expansion.form))
        found = next(filter(None, (self._search.omission(expansion, line, t) for t in tops)), None)
        if found and not self.first:
            self._keep(row, expansion, found)
        return found is None

    def _keep(self, row: Row, expansion: Expansion, found: Omission) -> None:
        derivation = Derivation(expansion, found.tree)
        text, own = derivation.written()[0], (s for s in derivation.steps if s.is_authors)
        index = next((s.compiled.index for s in own), None) if found.rule is None else found.rule
        example = Counterexample(row, text, "" if index is None else self.grammar.rules[index].text)
        by = f", by {example.rule}" if example.rule else "."
        if found.rule is None:
            by += " (a rule says a field by printing it, or after says)"
        steps = ((example.rule, "leaves it out"),) if example.rule else ()
        self.first = Verdict(False, _shown(example) + by, steps, counterexample=example)


def _shown(example: Counterexample) -> str:
    return f"{example.row.shown_input or 'The start symbol'} can give “{example.text}”"
