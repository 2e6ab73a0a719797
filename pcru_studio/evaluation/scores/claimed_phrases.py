"""The words with which a grammar claims to say a value, as in `says mac = "no" -> not on Mac`."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import dropwhile, groupby

from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Rule, Terminal
from pcru_studio.engine.records.fields import key_of
from .data_values import WordRun, phrase_of

Claim = tuple[str, str | None]  # a field's key, and its value if the rule names one


def claimed_phrases(grammar: Grammar) -> dict[Claim, list[WordRun]]:
    """The runs of fixed words that only rules about a field have."""
    claims: defaultdict[WordRun, list[list[Claim]]] = defaultdict(list)
    for rule in grammar.rules:
        own = list(_claims(rule))
        for run in _fixed_runs(rule):
            claims[run].append(own)
    found: defaultdict[Claim, list[WordRun]] = defaultdict(list)
    for run, by_rule in claims.items():
        for claim in dict.fromkeys(claim for own in by_rule for claim in own):
            if all(claim[0] in dict(own) for own in by_rule):
                found[claim].append(run)
    return dict(found)


def _claims(rule: Rule) -> Iterator[Claim]:
    if rule.guard is None:
        return
    # A rule of nothing but words, for one value, is that value's wording even with no `says`.
    is_wording = all(isinstance(item, Terminal) and not item.variables() for item in rule.right)
    for each in rule.guard.says or (rule.guard.conditions if is_wording else ()):
        match each.expression:
            case ex.Relating((field, ex.Constant(value)), ("=",)) if ex.field_path(field):
                yield _key(field), None if isinstance(value, bool) else value.text.casefold()
            case ex.Relating((field, _)) | field if rule.guard.says and ex.field_path(field):
                yield _key(field), None


def _key(field: ex.Expression) -> str:
    return "_".join(map(key_of, ex.field_path(field)))


def _fixed_runs(rule: Rule) -> Iterator[WordRun]:
    parts = (p for i in rule.right for p in (i.parts if isinstance(i, Terminal) else (i,)))
    for is_fixed, group in groupby(parts, lambda part: isinstance(part, str)):
        words = list(phrase_of(" ".join(map(str, group)))) if is_fixed else []
        for _ in "start", "end":
            words = [*dropwhile(lambda word: not word[0].isalnum(), words)][::-1]
        if words:
            yield tuple(words)
