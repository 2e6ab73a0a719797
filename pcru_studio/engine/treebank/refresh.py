"""Treebanking after an edit, by parsing only the rows that the edit can affect."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from pcru_studio.engine.corpus.markup import markup_of
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import NEVER, Computed, Rule, nonterminals
from pcru_studio.engine.progress import Progress, no_progress
from .parse import Summary, searchable
from .reach import Reach
from .treebanker import Treebanker
from .vocabulary import needs_joins


def refresh(
    treebanker: Treebanker,
    old: Grammar,
    rows: Sequence[Row],
    summaries: Sequence[Summary],
    *,
    raw: bool = False,
    progress: Progress = no_progress,
) -> list[Summary]:
    """What `treebanker.summaries` would give, from the summaries that an older grammar gave."""
    edit = GrammarChange(old, treebanker)
    reused: dict[int, Summary | None] = {}  # equal rows share a summary, so it is checked once
    sorted_at = len(rows) // 10  # sorting the rows is about a tenth of the work

    def parsed(done: int, total: int) -> None:
        left = (len(rows) - sorted_at) * (total - done) // max(total, 1)
        progress(len(rows) - left, len(rows))

    for done, (row, summary) in enumerate(zip(rows, summaries, strict=True)):
        if id(summary) not in reused:
            progress(done // 10, len(rows))
            reused[id(summary)] = None if edit.affects(row, summary, raw) else edit.reuse(summary)
    stale = [row for row, s in zip(rows, summaries, strict=True) if reused[id(s)] is None]
    fresh = iter(treebanker.summaries(stale, raw=raw, progress=parsed))
    return [reused[id(summary)] or next(fresh) for summary in summaries]


class GrammarChange:
    """The difference between two grammars, and which rows it affects."""

    def __init__(self, old: Grammar, treebanker: Treebanker) -> None:
        new, vocabulary = treebanker.grammar, treebanker.vocabulary
        self._treebanker = treebanker
        self._joins = needs_joins(new)
        self._affects_all = _row_settings(old) != _row_settings(new)
        before, after = _numbered(old.rules), _numbered(new.rules)
        self._moved = {index: after[rule] for rule, index in before.items() if rule in after}
        self._in_place = all(was == now for was, now in self._moved.items())
        self._removed = set(before.values()) - self._moved.keys()
        added = [new.rules[index] for rule, index in after.items() if rule not in before]
        self._added = [
            ([searchable(phrase) for phrase in vocabulary.phrases(rule)], Reach(new, rule.left))
            for rule in added
        ]
        changed = [*added, *(old.rules[index] for index in self._removed)]
        self._calls_changed = any(any(nonterminals(rule.right)) for rule in changed)
        if changed and any(map(_depends_on_others, (*old.rules, *new.rules))):
            self._affects_all = True
        # An unbound variable reads a text by the values that the grammar names.
        changed_values = set(old.named_values) ^ set(new.named_values)
        self._changed_values = [
            " ".join(vocabulary.keys(v.text)) for v in changed_values if isinstance(v.key, str)
        ]

    def affects(self, row: Row, summary: Summary, raw: bool) -> bool:
        """Whether a row may parse differently. False only if it is sure not to."""
        words, bound = summary.words, self._treebanker.is_bound(row, raw)
        if self._affects_all or summary.problem or not self._removed.isdisjoint(summary.counts):
            return True
        # Partial derivations may use any symbol below the input.
        if self._calls_changed and bound and summary.status != "full":
            return True
        if summary.retokenised or (self._joins and summary.status != "full"):
            return True
        # A row that fails may come to derive from other tokens, but from no other letters.
        kept = str if summary.status == "full" else _letters
        words = kept(words)
        if any(kept(name) in words for name in self._changed_values):
            return True
        fitting = [reach for runs, reach in self._added if all(kept(r) in words for r in runs)]
        if not fitting or not bound:
            return bool(fitting)
        form = self._treebanker.forms.of_row(row)
        return any(reach.may_follow_from(form.items) for reach in fitting)

    def reuse(self, summary: Summary) -> Summary:
        """An unaffected summary, with its rules numbered as the new grammar has them."""
        if self._in_place:
            return summary
        return replace(summary, counts={self._moved[r]: n for r, n in summary.counts.items()})


@lru_cache(maxsize=4096)
def _letters(words: str) -> str:
    return "".join(filter(str.isalpha, words))


def _numbered(rules: Iterable[Rule]) -> dict[Hashable, int]:
    """Each rule's index, by its sides and their types but not its weight. Copies stay apart.

    `[never]` counts, since it may let an `otherwise` rule apply.
    """
    copies: Counter[Hashable] = Counter()
    numbered: dict[Hashable, int] = {}
    for index, rule in enumerate(rules):
        key = rule.left, rule.right, rule.guard, NEVER in rule.marks
        copies[key] += 1
        numbered[key, copies[key]] = index
    return numbered


def _depends_on_others(rule: Rule) -> bool:
    """Whether other rules decide if it applies, or how the values that it hands on are read."""
    handed = (a for call in nonterminals(rule.right) for a in call.arguments)
    return bool(rule.guard and rule.guard.otherwise) or any(isinstance(a, Computed) for a in handed)


def _row_settings(grammar: Grammar) -> tuple[object, ...]:
    """What decides how every row is read, apart from the rules."""
    arguments: list[object]
    if grammar.input:
        places = [(t.relation, len(t.arguments)) for t in grammar.input.templates()]
        arguments = [grammar.argument_type(name, i) for name, size in places for i in range(size)]
    else:  # an input in rule syntax may name any relation or type
        arguments = [grammar.types, {name: grammar.arity(name) for name in grammar.relations}]
    matching = "a_an" in grammar.output, markup_of(grammar.output), grammar.language
    definitions = grammar.lets, grammar.tables, list(grammar.say.items())
    return grammar.start, grammar.input, matching, definitions, arguments
