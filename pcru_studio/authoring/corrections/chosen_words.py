"""Never say this, Only when and Prefer this: corrections to the rules behind some words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pcru_studio.authoring.loose_expressions import read_expression
from pcru_studio.authoring.proofreading.wording import value_names
from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.errors import Fix, InputError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import NEVER, PREFER, Rule, Terminal, flattened
from pcru_studio.engine.model.derivation import AppliedRule
from pcru_studio.engine.treebank.parse import searchable
from pcru_studio.engine.wording import counted
from .correction import CorrectedText, Correction
from .rule_edits import RuleEdits, brackets, left_with


def never_say(text: CorrectedText, start: int, end: int) -> list[Correction]:
    """Mark `[never]` the rules that write some characters of a text. The widest way is first."""
    edits, rules, found = RuleEdits(text.grammar), text.grammar.rules, []
    for title, indexes in _reaches(text, start, end):
        marks = {at: rules[at].marks | {NEVER} for at in indexes}
        fix = Fix("Never say this", tuple(edits.with_marks(*each) for each in marks.items()))
        shown = (rules[at].text + brackets(rules[at], own) for at, own in marks.items())
        found.append(Correction(title, tuple(shown), fix))
    return found


def only_when(text: CorrectedText, start: int, end: int, condition: str) -> list[Correction]:
    """Add a condition to the rules that write some characters of a text."""
    if not condition.strip():
        raise InputError("Type a condition, or choose one.")
    test = str(read_expression(text.grammar, condition))
    edits, rules, found = RuleEdits(text.grammar), text.grammar.rules, []
    for title, indexes in _reaches(text, start, end):
        lefts = {at: left_with(rules[at], when=[test]) for at in indexes}
        shown = (f"{left} -> {rules[at].right_text}" for at, left in lefts.items())
        found.append(Correction(title, tuple(shown), Fix("Only when", (*edits.with_lefts(lefts),))))
    return found


def prefer(text: CorrectedText, start: int, end: int) -> list[Correction]:
    """Mark `[prefer]` the lowest rule that was chosen for some characters, or those above too."""
    grammar, edits, words = text.grammar, RuleEdits(text.grammar), _words(text, start, end)
    covering = text.covering(words)
    inside = [s for s in text.derivation.steps if words[0] <= s.first < s.last <= words[-1] + 1]
    own = [step for step in (*inside, covering[0]) if _was_chosen(step)]
    above = [step for step in covering if _was_chosen(step) and step not in own]
    if not own and not above:
        raise InputError("Nothing else can be said here, so there is nothing to prefer it to.")
    nearest, found = own or above[:1], list[Correction]()
    ways = {"Where these words are a choice": nearest, "With the choices above": [*own, *above]}
    for title, steps in ways.items():
        chosen = dict.fromkeys(step.compiled.index for step in steps)
        marks = {at: grammar.rules[at].marks | {PREFER} for at in chosen}
        shown = tuple(
            grammar.rules[at].text + brackets(grammar.rules[at], marks[at]) for at in marks
        )
        for rival in (at for step in steps for at in step.rivals):
            for at in set(edits.group(rival)) - {i for own in chosen for i in edits.group(own)}:
                if PREFER in grammar.rules[at].marks:
                    marks[at] = grammar.rules[at].marks - {PREFER}
        fix = Fix("Prefer this", tuple(edits.with_marks(*each) for each in marks.items()))
        if all(other.fix != fix for other in found):
            found.append(Correction(title, shown, fix))
    return found


def _was_chosen(step: AppliedRule) -> bool:
    return step.is_authors and bool(step.rivals) and not step.compiled.rule.is_member


def _words(text: CorrectedText, start: int, end: int) -> list[int]:
    words = text.words_in(start, end)
    if not any(text.derivation.holders[at].compiled.index >= 0 for at in words):
        raise InputError(
            "These words stand in the input line, and no rule writes them."
            if words
            else "Select some words of the text first."
        )
    return words


def _reaches(text: CorrectedText, start: int, end: int) -> Iterator[tuple[str, list[int]]]:
    """Each set of rules that could be meant, with its title."""
    grammar, derivation, words = text.grammar, text.derivation, _words(text, start, end)
    steps = [derivation.holders[at] for at in words if derivation.holders[at].compiled.index >= 0]
    # Words from several rules belong together by the choice of the highest.
    steps.sort(key=lambda step: sum(1 for _ in step.upwards()))
    holders = list(dict.fromkeys(step.compiled.index for step in steps))
    terminals = [terminal for at in words if (terminal := derivation.terminals[at])]
    if not holders[1:] and any(part.strip() for each in terminals for part in each.fixed):
        is_plain = not any(each.variables() for each in terminals)
        phrase = match_keys(text.text[start:end], True) if is_plain else _keys(terminals)
        alike = [at for at, rule in enumerate(grammar.rules) if _has(rule, phrase)]
        alike = _with_replaced(grammar, [*holders, *alike])
        if len(alike) > len(_with_replaced(grammar, holders)):
            yield f"All {counted(len(alike), 'rule')} with these words", alike
    for at in holders:
        own = (w for w in words if derivation.holders[w].compiled.index == at)
        said = " ".join(text.text[slice(*text.spans[word])] for word in own)
        title = f"The rule that writes “{said}”" if holders[1:] else "Only the rule of this text"
        yield title, _with_replaced(grammar, [at])


def _with_replaced(grammar: Grammar, indexes: Sequence[int]) -> list[int]:
    """Some rules, and those that they are said instead of, which must not come back."""
    rules, originals = grammar.rules, grammar.originals
    replaced = (
        other
        for at in indexes
        for other in range(originals[at], at)
        if originals[other] == originals[at] and rules[other].guard == rules[at].guard
    )
    return [at for at in dict.fromkeys([*indexes, *replaced]) if NEVER not in rules[at].marks]


def _has(rule: Rule, phrase: Sequence[str]) -> bool:
    runs = groupby(flattened(rule.right), lambda item: isinstance(item, Terminal))
    own = ([item for item in run if isinstance(item, Terminal)] for _, run in runs)
    return bool(phrase) and any(searchable(phrase) in searchable(_keys(run)) for run in own)


def _keys(terminals: Sequence[Terminal]) -> tuple[str, ...]:
    keys: list[str] = []
    for terminal in terminals:
        names = iter(value_names(terminal))
        for part in terminal.parts:
            keys += match_keys(part, True) if isinstance(part, str) else [next(names)]
    return tuple(keys)
