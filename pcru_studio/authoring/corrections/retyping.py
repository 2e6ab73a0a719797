"""Retyping a generated text, and getting the rule that writes the new one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from pcru_studio.authoring.editing.changes import edited_grammar
from pcru_studio.authoring.guarantees.phrase_reader import PhraseReader
from pcru_studio.authoring.guarantees.phrase_search import PhraseSearch
from pcru_studio.authoring.loose_expressions import read_expression
from pcru_studio.authoring.proofreading.wording import TextWording
from pcru_studio.engine.errors import Fix, InputError, PcruError
from pcru_studio.engine.grammar.terms import INSTEAD, Item, Repeat, Terminal, nonterminals
from pcru_studio.engine.model.derivation import AppliedRule
from pcru_studio.engine.model.modes import SEEDED_MODES
from .correction import CorrectedText, Correction
from .rewriting import Rewriting, UnfitError, tokens_of
from .rule_edits import RuleEdits, left_with
from .text_change import TextChange

_MOST_WAYS = 3


def retype(
    text: CorrectedText, start: int, end: int, typed: str, condition: str = ""
) -> list[Correction]:
    """The ways to say `typed` for some characters of a text, each tried on its row.

    The first is the safest: it changes a rule that others share only if none has the sentence.
    Where a `condition` does not hold, the old wording stays.
    """
    when = [str(read_expression(text.grammar, condition))] if condition.strip() else []
    wanted = text.text[:start] + typed.strip() + text.text[end:]
    change = TextChange(text.text, wanted, text.grammar.output)
    if change.is_empty:
        raise InputError("Type the sentence as it should be.")
    found: list[tuple[bool, Correction]] = []
    steps = list(_steps(text, change, _changed_sentences(text, change)))
    for step in steps:
        for again in (False, True) if text.grammar.say else (False,):
            with suppress(UnfitError, PcruError):
                made = Rewriting(text, change, step, again=again)
                correction = _correction(text, made, step, when)
                if _writes(text, correction.fix, wanted, typed.strip()):
                    found.append((_is_shared(text, step, steps[-1]), correction))
                    break
    if not found and when and retype(text, start, end, typed):
        raise InputError(f"{when[0]} does not hold for this row.")
    if not found:
        raise InputError(_why_not(text, bool(steps)))
    lowest: dict[str, tuple[bool, Correction]] = {}  # of the rules that write the same words
    for pair in found:
        lowest.setdefault(pair[1].title, pair)
    ordered = sorted(lowest.values(), key=lambda pair: pair[0])
    return [each for _, each in ordered][:_MOST_WAYS]


def _changed_sentences(text: CorrectedText, change: TextChange) -> range:
    wording, changed = TextWording(text.derivation), change.changed
    sentences = [change.old.within(*wording.stretch(each)) for each in wording.sentences]
    touched = [
        s
        for s in sentences
        if s.start < max(changed.stop, changed.start + 1) and changed.start < s.stop
    ]
    touched = touched or sentences[-1:] or [changed]
    return range(touched[0].start, touched[-1].stop)


def _steps(text: CorrectedText, change: TextChange, sentence: range) -> Iterator[AppliedRule]:
    """The rules around the change, from the lowest up to one that has the whole sentence."""
    changed = change.changed
    around: list[tuple[int, int, range, AppliedRule]] = []
    for step in text.derivation.steps:
        compiled = step.compiled
        is_editable = compiled.index >= 0 and not (compiled.repeat or compiled.rule.is_member)
        if is_editable and step.first < step.last:
            own = tokens_of(text, change, step)
            touches = own.start < sentence.stop and sentence.start < own.stop
            if touches and own.start <= changed.start and changed.stop <= own.stop:
                around.append((len(own), -len(around), own, step))
    for _, _, own, step in sorted(around, key=lambda each: each[:2]):
        yield step
        if own.start <= sentence.start and sentence.stop <= own.stop:
            return


def _correction(
    text: CorrectedText, made: Rewriting, step: AppliedRule, when: list[str]
) -> Correction:
    owner = next(each for each in step.upwards() if each.is_authors)
    rule, right = owner.compiled.rule, made.right
    if step is not owner:
        if made.says or made.when:  # they would be about one item, and stand outside its list
            raise UnfitError
        right = " ".join(_with_body(item, step.compiled.rule.right, right) for item in rule.right)
    left = left_with(rule, made.says, [*made.when, *when])
    edits = RuleEdits(text.grammar).instead(owner.compiled.index, left, right)
    words = text.text[text.spans[step.first][0] : text.spans[step.last - 1][1]]
    claimed = [str(each.expression) for each in rule.guard.says] if rule.guard else []
    notes = [*made.notes, *([f"It must still say {', '.join(claimed)}."] if claimed else [])]
    return Correction(
        f"The rule that writes “{words}”",
        (f"{left} -> {right} [{INSTEAD}]",),
        Fix("Retype the sentence", tuple(edits)),
        tuple(dict.fromkeys(notes)),
    )


def _with_body(item: Item, body: tuple[Item, ...], written: str) -> str:
    if not isinstance(item, Repeat):
        return str(item)
    inner = (_with_body(each, body, written) for each in item.right)
    return str(
        replace(item, right=(Terminal((written if item.right is body else " ".join(inner),)),))
    )


def _writes(text: CorrectedText, fix: Fix, wanted: str, sentence: str) -> bool:
    if (grammar := edited_grammar(text.grammar, fix)) is None:
        return False
    model = text.model.with_grammar(grammar)
    written = model.generate(text.row, text.mode, text.seed)
    if not sentence:
        return written.split() == wanted.split()
    if text.mode in SEEDED_MODES or text.mode == "ngram":
        # The same draws may now fall on other choices.
        expansion = model.expander.expand(model.form(text.row))
        return PhraseSearch(PhraseReader(grammar, sentence)).tree(expansion) is not None
    change = TextChange(written, sentence, grammar.output)
    return written != text.text and bool(
        change.old.find(change.new.keys, range(len(change.old.keys)))
    )


def _is_shared(text: CorrectedText, step: AppliedRule, top: AppliedRule) -> bool:
    """Whether a step's rule may stand in other sentences, where the change could be wrong."""
    calls = [call.relation for rule in text.grammar.rules for call in nonterminals(rule.right)]
    for each in step.upwards():
        if each is top:
            return False
        if each.is_authors and calls.count(each.compiled.rule.left.relation) > 1:
            return True
    return False


def _why_not(text: CorrectedText, has_rule: bool) -> str:
    if not has_rule:
        return "No one rule writes all of these words. Change one part of the text at a time."
    if text.grammar.say:
        return (
            "No rule can write this for the row. The say line asks for each of its fields once: "
            "keep their values, or put other words for them."
        )
    return "No rule can write this for the row. Change one sentence, or one item, at a time."
