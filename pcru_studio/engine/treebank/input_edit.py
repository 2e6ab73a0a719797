"""What an edit does to the rules of one input, and which of that input's rows it can reach."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from itertools import groupby

from pcru_studio.engine.corpus.inputs import as_read
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar.terms import Nonterminal, nonterminals
from .change import GrammarChange, Version
from .goals import Instance
from .kept import GoalRules, InputRules, ScopePlace, place_of
from .parse import Summary, searchable
from .treebanker import Treebanker

MOST_GOALS = 500  # of one input, past which its rules are not kept
_DEPTH = 2  # how far below a new rule its words are looked for

_Kept = Callable[[str], str]  # the part of some tokens that is compared


class InputRuleFinder:
    """Lists the rules that apply to inputs. Equal goals are one object, to save room."""

    def __init__(self, treebanker: Treebanker) -> None:
        self._treebanker = treebanker
        self._goals: dict[GoalRules, GoalRules] = {}

    def shared(self, goal: GoalRules) -> GoalRules:
        return self._goals.setdefault(goal, goal)

    def of(self, form: Form) -> InputRules | None:
        """None if the rules do not depend on the data, are too many, or meet a bad cell."""
        with suppress(PcruError):
            if form.tops:
                top, goals = self._treebanker.goal_of(form), self._treebanker.goals
                offered, below = goals.otherwise.offered(form), goals.below(top)
                found = (
                    GoalRules(
                        *(each.relation, each.arguments, place_of(each.scope), each.ignored),
                        tuple(dict.fromkeys([i.rule for i in goals.instances(each)])),
                    )
                    for each in below
                    if not each.hidden
                )
                if len(below) <= MOST_GOALS:
                    return InputRules(tuple(map(self.shared, found)), offered, form.stands_alone)
        return None


class EditAnswers:
    """A change of grammar, with the answers that many inputs share."""

    def __init__(self, change: GrammarChange, treebanker: Treebanker, finder: InputRuleFinder):
        self.change, self.treebanker, self.finder = change, treebanker, finder
        self.touched = cache(self._touched)
        self._unparsed = cache(self._find_unparsed)
        self.changed_bare = cache(self._changed_bare)
        self.carried: dict[GoalRules, GoalRules] = {}

    def _touched(self, relation: str, rules: Sequence[int], is_settled: bool) -> set[str]:
        """The changed relations that bear on a goal, itself or by rules that are not parsed with.

        With `is_settled`, the input has a text, and no choice comes before that of its top symbol.
        """
        change, old = self.change, self.change.old
        found = {relation}
        is_settled = is_settled and relation in change.old.outermost
        for at, called in self._unparsed(relation):
            if at not in rules and not (is_settled and old.grammar.rules[at].is_otherwise):
                found.update(*map(old.below, called))
        return found & (change.reframed | change.shifted)

    def _find_unparsed(self, relation: str) -> list[tuple[int, list[str]]]:
        """The rules that generation may look into though parsing does not, with what they call."""
        old, found = self.change.old, []
        for at in old.indexes(relation):
            rule = old.grammar.rules[at]
            if called := [call.relation for call in nonterminals(rule.right)]:
                printed = old.use.printed(rule.right)
                if rule.is_otherwise or len(printed) > len(set(printed)):
                    found.append((at, called))
        return found

    def _changed_bare(self, relation: str) -> list[tuple[list[int], list[int]]]:
        """For each bare frame that has gained or lost a frame, its old rules and its new ones."""
        versions = old, new = self.change.old, self.change.new
        frames = old.frames_of(relation) ^ new.frames_of(relation)
        bare = {
            v.bare[at] for v in versions for at in v.indexes(relation) if v.frames[at] in frames
        }
        return [
            (
                [at for at in old.indexes(relation) if old.bare[at] == each],
                [at for at in new.indexes(relation) if new.bare[at] == each],
            )
            for each in bare
        ]


class InputEdit:
    """For one input, or for all the rows that are parsed with none."""

    def __init__(
        self, edit: EditAnswers, row: Row, is_bound: bool, known: InputRules | None
    ) -> None:
        self._edit, self._treebanker = edit, edit.treebanker
        self.change = edit.change
        self._row, self._is_bound, self._known = row, is_bound, known
        self._differing: dict[str, bool] = {}

    def affects(self, row: Row, summary: Summary) -> bool:
        """Whether a row may parse differently. False only if it is sure not to."""
        change, is_full = self.change, summary.status == "full"
        if summary.problem or self._is_unknown:
            return True
        if change.other_marks and (summary.retokenised or not is_full):
            data = "".join([row.input, *row.columns.values()])
            if any(mark in data for mark in change.other_marks):
                return True
        if not is_full and (change.gains_joins or self._has_other_goals):
            return True
        removed, added = self._difference
        if not removed.isdisjoint(summary.counts):
            return True
        if (summary.retokenised and (removed or added or not change.is_in_place)) or (
            change.has_joins and added and not is_full
        ):
            return True
        # A row that fails may come to derive from other tokens, but from no other letters.
        kept = str if is_full else _letters
        words = kept(summary.words)
        if any(kept(name) in words for name in change.values):
            return True
        return any(self._may_match(goal, rule, words, kept) for goal, rule in added)

    def prepare(self) -> InputRules | None:
        """Tell the parser which rules apply, if that is known, to save it expanding the input."""
        with suppress(PcruError):
            if self.rules:
                self._treebanker.assume(self.form, self.rules)
            return self.rules
        return None

    @cached_property
    def rules(self) -> InputRules | None:
        """Those that now apply, if the old ones were known."""
        if self._known is None or self.is_read_anew:
            return None
        change, known = self.change, self._known
        if change.is_empty:
            return known
        if not self.is_reframed:
            goals = tuple(map(self._carried, known.goals))
            return InputRules(goals, change.successors(known.offered), known.stands_alone)
        # Rules that are in no derivation can go without changing which `otherwise` rules apply.
        saying = change.new.use.saying
        if not change.gained and self.keeps_forest(known) and change.reframed <= saying:
            goals = tuple(
                goal._replace(rules=self.twins(goal.relation, goal.place, goal.rules))
                for goal in known.goals
            )
            offered = change.successors(known.offered)
            self._treebanker.assume(self.form, InputRules(goals, offered, known.stands_alone))
        return self._edit.finder.of(self.form)

    def keeps_forest(self, now: InputRules | None) -> bool:
        """Whether the frames that have come or gone are in no derivation of the input."""
        change, was = self.change, self._known
        if not (was and now and was.has_text and now.has_text) or change.shifted:
            return False
        return not (was.offered & change.lost or now.offered & change.gained)

    @cached_property
    def form(self) -> Form:
        return self._treebanker.forms.of_row(self._row)

    @cached_property
    def scopes(self) -> dict[ScopePlace, RecordScope | None]:
        """The records that are known without expanding the input."""
        own = (*self.form.tops, *self.form.scopes) if self._is_bound else ()
        return {place_of(scope): scope for scope in (None, *own)}

    @cached_property
    def is_reframed(self) -> bool:
        """Whether the frames that apply to the input may be others."""
        return any(map(self._differs, self._touched))

    def is_reframed_below(self, relations: Iterable[str]) -> bool:
        """Whether other rules of these relations may be able to finish."""
        change = self.change
        if self.is_reframed or not change.reframed:
            return self.is_reframed
        outermost = change.old.outermost.intersection(relations)
        below = set[str]().union(*map(change.old.below, outermost))
        return any(map(self._differs, below & (change.reframed | change.shifted)))

    def twins(self, relation: str, place: ScopePlace, rules: Sequence[int]) -> tuple[int, ...]:
        """The new rules that do as some old ones did, if the input keeps its forest."""
        change, old, new = self.change, self.change.old, self.change.new
        if relation not in change.relations:
            return tuple(sorted([change.moved[rule] for rule in rules]))
        frames, bare = {old.frames[at] for at in rules}, {old.bare[at] for at in rules}
        return tuple(
            at
            for at in new.indexes(relation)
            if new.frames[at] in frames
            or (
                new.bare[at] in bare
                and new.frames[at] not in old.known_frames
                and not self.is_reframed
                and _holds(new, at, self.scopes[place or 0])
            )
        )

    @cached_property
    def _touched(self) -> set[str]:
        """The relations with other frames that bear on the input."""
        change, known = self.change, self._known
        if not change.reframed:
            return set()
        if known:
            is_settled = known.has_text and known.stands_alone
            each = (self._edit.touched(g.relation, g.rules, is_settled) for g in known.goals)
            return set[str]().union(*each)
        lefts = {rule.left for rule in change.reframed_rules}
        reached = {left.relation for left in lefts if self._may_reach(left)}
        return reached | change.shifted

    def _may_reach(self, left: Nonterminal) -> bool:
        return not self._is_bound or self.change.reach(left).may_follow_from(self.form.items)

    def _differs(self, relation: str) -> bool:
        if relation not in self._differing:
            self._differing[relation] = True
            change = self.change
            if relation in change.testable - change.shifted and (scopes := self._records):
                with suppress(PcruError):
                    self._differing[relation] = any(
                        _any_holds(change.old, was, scope) != _any_holds(change.new, now, scope)
                        for was, now in self._edit.changed_bare(relation)
                        for scope in scopes
                    )
        return self._differing[relation]

    @cached_property
    def _records(self) -> list[RecordScope]:
        if not self.change.new.grammar.has_expressions:
            return []
        return [scope for scope in self.scopes.values() if scope]

    @cached_property
    def is_read_anew(self) -> bool:
        change = self.change
        if change.affects_all:
            return True
        if not change.reads_other_fields:
            return False
        was, now = (as_read(self._row, v.grammar.input) for v in (change.old, change.new))
        # A cell that has the row's text in it differs between the rows of one input.
        return was != now or was.headers != self._row.headers

    @cached_property
    def _is_unknown(self) -> bool:
        """Whether there is no telling what applies, short of parsing."""
        if self.is_read_anew or not self.change.shifted.isdisjoint(self._touched):
            return True
        if self._known:
            return self.rules is None
        return self.is_reframed and self.change.rules_interact

    @cached_property
    def _has_other_goals(self) -> bool:
        """Partial derivations may use any symbol below the input, and a new rule a bad cell."""
        change = self.change
        may_matter = change.calls_changed or change.new.grammar.has_expressions
        return self._is_bound and not self._known and may_matter and self.is_reframed

    @cached_property
    def _difference(self) -> tuple[frozenset[int], list[tuple[GoalRules | None, int]]]:
        """The rules that a goal has lost, and those that one has gained."""
        change, known, now = self.change, self._known, self.rules
        if not (known and now):
            return change.removed, [(None, rule) for rule in change.added]
        was, is_now = known.goals, now.goals
        if not self.is_reframed:
            was, is_now = (
                tuple(goal for goal in goals if goal.relation in change.relations)
                for goals in (was, is_now)
            )
        before = {(goal[:4], change.moved.get(at)): at for goal in was for at in goal.rules}
        after = {(goal[:4], at): goal for goal in is_now for at in goal.rules}
        lost = [at for key, at in before.items() if key not in after]
        gained = [(goal, key[1]) for key, goal in after.items() if key not in before]
        gone = (at for goal in was for at in goal.rules if at in change.removed)
        return frozenset([*lost, *gone]), list(gained)

    def _carried(self, goal: GoalRules) -> GoalRules:
        if (found := self._edit.carried.get(goal)) is None:
            rules = self.twins(goal.relation, goal.place, goal.rules)
            found = self._edit.finder.shared(goal._replace(rules=rules))
            if goal.relation not in self.change.reframed:
                self._edit.carried[goal] = found
        return found

    def _may_match(self, goal: GoalRules | None, rule: int, words: str, kept: _Kept) -> bool:
        if not all(kept(phrase) in words for phrase in self.change.phrases(rule)):
            return False
        if goal is None:
            return self._may_reach(self.change.new.grammar.rules[rule].left)
        if goal.place not in self.scopes or self._treebanker.vocabulary.readings:
            return True
        self.prepare()
        goals = self._treebanker.goals
        found = goals.goal(goal.relation, goal.arguments, self.scopes[goal.place], goal.ignored)

        def fits(instance: Instance, depth: int) -> bool:
            if not all(kept(run) in words for run in _runs(instance)):
                return False
            below = (child for child in instance.children() if depth and not child.hidden)
            return all(any(fits(i, depth - 1) for i in goals.instances(each)) for each in below)

        try:
            return any(fits(i, _DEPTH) for i in goals.instances(found) if i.rule == rule)
        except PcruError:
            return True


def _holds(version: Version, rule: int, scope: RecordScope | None) -> bool:
    return version.compiled(rule).completed((), scope) is not None


def _any_holds(version: Version, rules: Iterable[int], scope: RecordScope) -> bool:
    return True in [_holds(version, rule, scope) for rule in rules]  # any may meet a bad cell


def _runs(instance: Instance) -> Iterator[str]:
    for is_token, run in groupby(instance.right, lambda part: isinstance(part, str)):
        if is_token:
            yield searchable(map(str, run))


@lru_cache(maxsize=4096)
def _letters(words: str) -> str:
    return "".join(filter(str.isalpha, words))
