"""Turning Tracery's actions into arguments, so that `[hero:#name#]` gives one name throughout.

An action becomes a choice among its outcomes, and the outcome is handed down as an argument. That
is exact if the key is read only below the action. Any other key is chosen afresh at each use.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple, TypeVar

from pcru_studio.authoring.conversion.productions import FixedValue
from pcru_studio.authoring.naming import FreshNames
from .modifiers import modifier
from .notation import Action, Rules, Sections, Tag, walk

MAX_OUTCOMES = 5_000  # of all the keys together, since generation visits each combination
_MAX_DEPTH = 30

_Outcome = tuple[tuple[str, tuple[str, ...]], ...]  # each key, with the texts pushed on it
_T = TypeVar("_T")
_U = TypeVar("_U")


@dataclass(frozen=True)
class SymbolUse:
    symbol: str
    modifiers: tuple[str, ...] = ()
    sets: FixedValue | None = None


class TraceryRule(NamedTuple):
    parts: tuple[str | SymbolUse, ...]
    weight: float = 1
    only_if: FixedValue | None = None


class _Unlistable(Exception):
    """The outcomes are too many, or depend on other actions."""


def resolve_actions(rules: Rules, start: str, notes: list[str]) -> dict[str, list[TraceryRule]]:
    """The same grammar without actions. Every symbol that it uses has an entry."""
    resolver = _Resolver(rules, start)
    resolved = resolver.resolved
    for key in resolver.keys:
        if key not in resolver.kept:
            notes.append(
                f"The actions on {key} cannot carry over: each #{key}# chooses afresh among "
                "the values that it may be given."
            )
    parts = [part for each in resolved.values() for rule in each for part in rule.parts]
    for symbol in (part.symbol for part in parts if isinstance(part, SymbolUse)):
        if symbol not in resolved:
            notes.append(f"{symbol} has no rules. As in Tracery, it is written (({symbol})).")
            resolved[symbol] = [TraceryRule((f"(({symbol}))",))]
    return dict(resolved)


class _Resolver:
    def __init__(self, rules: Rules, start: str) -> None:
        written = (part for each in rules.values() for rule in each for part in walk(rule))
        pushed_on = {part.key for part in written if isinstance(part, Action)}
        self._setters = {
            symbol: each
            for symbol, each in rules.items()
            if symbol not in pushed_on
            and all(r and all(isinstance(s, Action) for s in r) for r in each)
        }
        self._rules = {s: [*map(self._with_calls, each)] for s, each in rules.items()}
        found = [part for each in self._rules.values() for rule in each for part in walk(rule)]
        actions = list(dict.fromkeys(part for part in found if isinstance(part, Action)))
        self.keys = dict.fromkeys(action.key for action in actions if action.key)
        used = (part.symbol for part in found if isinstance(part, Tag))
        self._names = FreshNames([*rules, *self.keys, *used])
        self._keys_below = cache(self._find_keys_below)
        self._texts_of: dict[str, dict[str, float]] = {}
        self._outcomes: dict[Action, dict[_Outcome, float]] = {}
        self._fixed: dict[_Outcome, FixedValue] = {}
        self.kept: set[str] = set()
        self._choose_kept(start)

        self.resolved: defaultdict[str, list[TraceryRule]] = defaultdict(list)
        for symbol, each in self._rules.items():
            if symbol not in self.kept and (symbol == start or symbol not in self._setters):
                self.resolved[symbol] += [TraceryRule(self._parts(rule, symbol)) for rule in each]
        for action in actions:
            if action.key and action.key not in self.kept and action.values:
                pushed = [TraceryRule(self._parts(value, action.key)) for value in action.values]
                self.resolved[action.key] += pushed
        for outcome, fixed in self._fixed.items():
            for key, texts in outcome:
                self.resolved[key] += [TraceryRule((text,), 1, fixed) for text in texts]

    def _with_calls(self, sections: Sections) -> Sections:
        """The sections, with an action in place of each tag that only runs actions."""
        found: list[str | Tag | Action] = []
        for section in sections:
            if isinstance(section, Tag) and section.symbol in self._setters:
                text = _modified("", section)
                found += [Action("", ((section,),)), *([text] if text else [])]
            else:
                found.append(section)
        return tuple(found)

    def _choose_kept(self, start: str) -> None:
        """Choose the keys that become arguments. Keys that are set together share a variable."""
        groups: defaultdict[frozenset[str], list[tuple[Action, Sections]]] = defaultdict(list)
        for symbol, rules in self._rules.items():
            if symbol not in self._setters:
                for action, scope in (site for rule in rules for site in _scopes(rule)):
                    groups[self._keys_set((action,))].append((action, scope))
        shared = Counter(key for keys in groups for key in keys)
        combinations = 1
        for keys, own in groups.items():
            if (
                not keys
                or any(shared[key] > 1 for key in keys)
                or any(keys & self._keys_set(scope) for _, scope in own)
                or self._read_unset(start, keys)
            ):
                continue
            try:
                outcomes = {action: self._run(action, 0) for action, _ in own}
            except _Unlistable:
                continue
            listed = dict.fromkeys(outcome for each in outcomes.values() for outcome in each)
            complete = all(dict(outcome).keys() == keys for outcome in listed)
            if complete and combinations * len(listed) <= MAX_OUTCOMES:
                combinations *= len(listed)
                self.kept |= keys
                self._outcomes |= outcomes
                labels = FreshNames()
                for outcome in listed:
                    variable, texts = outcome[0]
                    label = labels.fresh(texts[0] or variable)
                    self._fixed[outcome] = FixedValue(min(keys), label)

    def _reached(
        self, symbol: str, parts_of: Callable[[Sections], Iterable[Tag | Action]]
    ) -> Iterator[Tag | Action]:
        """The chosen parts of a symbol's rules, and of the rules that those parts lead to."""
        pending, seen = [symbol], {symbol}
        for name in pending:
            for part in (part for rule in self._rules.get(name, ()) for part in parts_of(rule)):
                yield part
                if isinstance(part, Tag) and part.symbol not in seen:
                    seen.add(part.symbol)
                    pending.append(part.symbol)

    def _find_keys_below(self, symbol: str) -> set[str]:
        """The keys that expanding a symbol may set."""
        return {part.key for part in self._reached(symbol, walk) if isinstance(part, Action)}

    def _keys_set(self, sections: Sections) -> frozenset[str]:
        parts = walk(sections)
        found = (self._keys_below(p.symbol) if isinstance(p, Tag) else [p.key] for p in parts)
        return frozenset(key for keys in found for key in keys if key)

    def _read_unset(self, start: str, keys: frozenset[str]) -> bool:
        """Whether a key can be read outside the scope of the actions that set it."""
        parts = self._reached(start, lambda rule: self._outside(rule, keys))
        return start in keys or any(isinstance(p, Tag) and p.symbol in keys for p in parts)

    def _outside(self, sections: Sections, keys: frozenset[str]) -> Iterator[Tag | Action]:
        for section in sections:
            if isinstance(section, Action) and self._keys_set((section,)) == keys:
                return
            if isinstance(section, Tag) and keys in (self._keys_set((a,)) for a in section.actions):
                yield from self._outside(section.actions, keys)
            else:
                yield from walk((section,))

    def _run(self, action: Action, depth: int) -> dict[_Outcome, float]:
        """What an action may leave behind, with the probability of each outcome."""
        if not action.values or depth > _MAX_DEPTH:
            raise _Unlistable
        if action.key:
            texts = [self._texts(value, depth) for value in action.values]
            return {((action.key, each),): p for each, p in _combined(texts, tuple).items()}
        steps = []
        for section in action.values[0]:
            if isinstance(section, Action):
                steps.append(self._run(section, depth + 1))
            elif isinstance(section, Tag):
                if section.actions or section.symbol not in self._setters:
                    raise _Unlistable
                calls = [Action("", (rule,)) for rule in self._setters[section.symbol]]
                steps.append(_mixed([self._run(call, depth + 1) for call in calls]))
        return _combined(steps, lambda each: tuple(dict(i for step in each for i in step).items()))

    def _texts(self, sections: Sections, depth: int) -> dict[str, float]:
        return _combined([self._section_texts(section, depth) for section in sections], "".join)

    def _section_texts(self, part: str | Tag | Action, depth: int) -> dict[str, float]:
        if isinstance(part, str):
            return {part: 1}
        if isinstance(part, Action) or part.actions or depth > _MAX_DEPTH:
            raise _Unlistable
        if part.symbol in self.keys or not self._rules.get(part.symbol):
            raise _Unlistable
        if part.symbol not in self._texts_of:
            each = [self._texts(rule, depth + 1) for rule in self._rules[part.symbol]]
            self._texts_of[part.symbol] = _mixed(each)
        texts: defaultdict[str, float] = defaultdict(float)
        for text, share in self._texts_of[part.symbol].items():
            texts[_modified(text, part)] += share
        return texts

    def _parts(self, sections: Sections, owner: str) -> tuple[str | SymbolUse, ...]:
        parts: list[str | SymbolUse] = []
        for index, section in enumerate(sections):
            if isinstance(section, str):
                parts.append(section)
            elif isinstance(section, Tag):
                use = (SymbolUse(section.symbol, section.modifiers),)
                scoped: Sections = (*section.actions, Tag(section.symbol, section.modifiers))
                parts += self._parts(scoped, owner) if section.actions else use
            elif outcomes := self._outcomes.get(section):
                scope = self._as_use(self._parts(sections[index + 1 :], owner), owner)
                values = [(self._fixed[outcome], p) for outcome, p in outcomes.items()]
                name = self._names.fresh(f"set_{values[0][0].variable}")
                self.resolved[name] = [
                    TraceryRule((SymbolUse(scope.symbol, scope.modifiers, fixed),), p)
                    for fixed, p in values
                ]
                return *parts, SymbolUse(name)
        return tuple(parts)

    def _as_use(self, parts: tuple[str | SymbolUse, ...], owner: str) -> SymbolUse:
        if len(parts) == 1 and isinstance(parts[0], SymbolUse):
            return parts[0]
        name = self._names.fresh(owner)
        self.resolved[name] = [TraceryRule(parts)]
        return SymbolUse(name)


def _modified(text: str, tag: Tag) -> str:
    for change in filter(None, map(modifier, tag.modifiers)):
        text = change.apply(text)
    return text


def _scopes(sections: Sections) -> Iterator[tuple[Action, Sections]]:
    """Each action with what follows it: the rest of its tag, or of its rule."""
    for index, section in enumerate(sections):
        if isinstance(section, Action):
            yield section, sections[index + 1 :]
        elif isinstance(section, Tag) and section.actions:
            yield from _scopes((*section.actions, Tag(section.symbol)))


def _combined(
    parts: Sequence[dict[_T, float]], join: Callable[[Iterable[_T]], _U]
) -> dict[_U, float]:
    """The distribution of joining one pick from each part."""
    if prod(map(len, parts)) > MAX_OUTCOMES:
        raise _Unlistable
    found: defaultdict[_U, float] = defaultdict(float)
    for picks in product(*(part.items() for part in parts)):
        found[join(pick for pick, _ in picks)] += prod(share for _, share in picks)
    return found


def _mixed(parts: Sequence[dict[_T, float]]) -> dict[_T, float]:
    """The distribution of one pick from any part, each part being as likely."""
    found: defaultdict[_T, float] = defaultdict(float)
    for part in parts:
        for pick, share in part.items():
            found[pick] += share / len(parts)
    return found
