"""A rule's new right side for a retyped text, which keeps all that it can of the old one.

A symbol or a value whose words are still there stays, wherever it has moved. A symbol whose words
have changed is written out, and the new rule takes on its conditions. New words that are one of
the row's values become that value's placeholder.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from pcru_studio.engine.corpus.tokens import tokenise
from pcru_studio.engine.grammar.expression import Expression, Relating
from pcru_studio.engine.grammar.terms import Computed, Item, Nonterminal, Repeat, Terminal, Variable
from pcru_studio.engine.grammar.values import MISSING, Value
from pcru_studio.engine.model.derivation import AppliedRule
from .correction import CorrectedText
from .new_words import PlacedItem, right_side
from .row_data import RowData, literal
from .text_change import TextChange

_Binding = Mapping[str, Value | Variable]
"""What the variables of a rule that is written out stand for in the new rule."""


class UnfitError(Exception):
    """This rule cannot be made to write the text."""


class _Part(NamedTuple):
    item: Item | None  # None where it cannot stand in the new rule
    tokens: range  # of the old text
    child: AppliedRule | None
    source: Item


class Rewriting:
    def __init__(
        self, text: CorrectedText, change: TextChange, step: AppliedRule, *, again: bool = False
    ) -> None:
        """With `again`, a value that is new to the rule does not count for the `say` line."""
        self._text, self._change, self._step, self._again = text, change, step, again
        self._data = RowData(text.derivation, step)
        self.says: list[str] = []
        self.when: list[str] = []
        self.notes: list[str] = []
        old = tokens_of(text, change, step)
        self._new = change.replacement(old)
        self._kept, self._deleted = change.alignment(old)
        self._free, self._placed = set(self._new), list[PlacedItem]()
        known = set(change.old.keys[old.start : old.stop])
        typed = (change.new.keys[at] for at in self._new)
        self._has_new_words = any(key not in known and key[0].isalnum() for key in typed)
        self._is_for_these_fields = False
        self._lost: list[_Part] = []  # values that are no longer in the text
        self._place_old(list(self._parts(step, None)))
        self._place_new()
        self.right = right_side(self._placed, self._free, change.new, text.grammar)

    def _place_old(self, pending: list[_Part]) -> None:
        words, silent = list[_Part](), list[_Part]()
        while pending:
            own, pending = pending, []
            silent += (part for part in own if not part.tokens)
            own = [part for part in own if part.tokens]
            words += (part for part in own if _is_fixed(part))
            moved = [p for p in own if not _is_fixed(p) and not self._place(p, self._aligned(p))]
            for part in sorted(moved, key=lambda each: -len(each.tokens)):
                keys = self._change.old.keys[part.tokens.start : part.tokens.stop]
                if self._place(part, self._find_moved(part, keys)):
                    continue
                if part.child is None:
                    self._lost.append(part)
                elif self._has_new_words or self._is_reworded(part):
                    pending += self._written_out(part)
        for part in words:
            self._place(part, self._aligned(part))
        for part in () if self._is_for_these_fields else silent:
            self._place_silent(part)

    def _is_reworded(self, part: _Part) -> bool:
        """Whether other words stand in a part's place, or some of its own stand elsewhere.

        If not, new words may still be about it. They then need its conditions, but say nothing.
        """
        old, new = self._change.old, self._change.new
        typed = {new.keys[at] for at in self._free.difference(self._kept.values())}
        has_moved = any(old.keys[at] in typed and old.keys[at][0].isalnum() for at in part.tokens)
        return has_moved or not self._deleted.issuperset(part.tokens)

    def _find_moved(self, part: _Part, keys: list[str]) -> range | None:
        """Sought first among the new words, so that it does not take a fixed word's place."""
        new, old = self._change.new, self._change.old
        spelled = [old.tokens[part.tokens.start].text, *keys[1:]]
        places = self._free.difference(self._kept.values()), self._free
        found = (new.find(each, free) for free in places for each in (keys, spelled))
        return next(filter(None, found), None)

    def _aligned(self, part: _Part) -> range | None:
        first = self._kept.get(part.tokens.start, -1)
        run = range(first, first + len(part.tokens))
        is_whole = [self._kept.get(at) for at in part.tokens] == list(run)
        old, new = self._change.old, self._change.new
        pairs = zip(part.tokens[1:], run[1:], strict=True)
        return (
            run
            if is_whole and all(old.is_spaced(a) == new.is_spaced(b) for a, b in pairs)
            else None
        )

    def _place(self, part: _Part, run: range | None) -> bool:
        if run is None or part.item is None or not self._free.issuperset(run):
            return False
        self._free.difference_update(run)
        self._placed.append(PlacedItem(run, str(part.item), part.tokens, not _is_fixed(part)))
        return True

    def _place_silent(self, part: _Part) -> None:
        """A symbol with no words here may have some for another row, and stays where it was."""
        if part.item is None or (part.child is None and str(part.item) == '""'):
            return
        earlier = [new for old, new in self._kept.items() if old < part.tokens.start]
        later = self._kept.get(part.tokens.start)
        at = max(earlier, default=self._new.start - 1) + 1 if later is None else later
        at = next((p.tokens.stop for p in self._placed if p.tokens.start < at < p.tokens.stop), at)
        if not self._would_double(part.item, at):
            self._placed.append(PlacedItem(range(at, at), str(part.item), part.tokens))

    def _would_double(self, item: Item, at: int) -> bool:
        """Whether an optional part begins with the word that is now typed before it.

        Such a part can go, since the `say` line gets its fields said some other way.
        """
        use, keys = self._text.model.expander.matcher.use, self._change.new.keys
        if not (
            isinstance(item, Nonterminal) and item.relation in use.saying and at - 1 in self._free
        ):
            return False
        return any(
            rule.right_text.split()[0] == keys[at - 1]
            for rule in self._text.grammar.rules_of(item.relation)
        )

    def _place_new(self) -> None:
        new, resaid = self._change.new, set[str]()
        lost = {at for part in self._lost for at in part.tokens}
        # A word that the old text had as well is not taken for a value.
        free = self._free.difference(now for was, now in self._kept.items() if was not in lost)
        values = ((each, tokenise(each.text, signs=False)) for each in self._data.printable())
        for value, tokens in sorted(values, key=lambda pair: -len(pair[1])):
            fields = self._data.says(value.expression)
            if resaid.isdisjoint(fields) and (
                run := new.find([new.key(t.text) for t in tokens], free)
            ):
                is_again = self._again and not self._text.grammar.say.keys().isdisjoint(fields)
                written = f"again({value.expression})" if is_again else value.expression
                free.difference_update(run)
                self._free.difference_update(run)
                self._placed.append(PlacedItem(run, f"{{{written}}}", None, True))
                resaid.update(fields)
        for part in self._lost:
            self._account_for(part, resaid)

    def _account_for(self, part: _Part, resaid: set[str]) -> None:
        """Words that stand for a value are true only of that value."""
        assert isinstance(part.source, Terminal)
        old = self._change.old
        if not (self._has_new_words or self._is_reworded(part)):
            return
        if part.item is None:
            raise UnfitError
        words = old.text[old.tokens[part.tokens.start].start : old.tokens[part.tokens[-1]].end]
        for variable in part.item.variables():
            if not isinstance(variable, Computed) or variable.reads:
                read = variable.reads if isinstance(variable, Computed) else [variable]
                self.when += (_is(v, self._step.compiled.value(self._step.pool, v)) for v in read)
            elif resaid.isdisjoint(self._data.says(variable.expression)):
                self._pin(variable.expression, self._is_reworded(part))
            else:
                continue
            self.notes.append(f"“{words}” is not printed now, so the rule is for that value.")

    def _pin(self, expression: Expression, is_said: bool) -> None:
        say = self._text.grammar.say if is_said else {}
        said = [str(say[key]) for key in self._data.says(expression) if key in say]
        test = self._data.equals(expression)
        if said and test.startswith(f"{said[0]} = "):
            self.says.append(test)
        else:
            self.says += said
            self.when.append(test)

    def _written_out(self, part: _Part) -> Iterator[_Part]:
        child, call = part.child, part.item
        assert child
        if isinstance(call, Repeat) and not call.source:
            self.when += self._data.kind()
            self._is_for_these_fields = True
            return self._turns(child)
        if not isinstance(call, Nonterminal):
            raise UnfitError
        rule, grammar = child.compiled.rule, self._text.grammar
        binding: dict[str, Value | Variable] = {
            free.name: child.compiled.value(child.pool, free) for free in child.compiled.free
        }
        conditions = rule.guard.conditions if rule.guard else ()
        tested = {variable for condition in conditions for variable in condition.reads}
        for at, (own, given) in enumerate(zip(rule.left.arguments, call.arguments, strict=True)):
            if isinstance(own, Variable):
                binding[own.name] = given
            patterns = {each.pattern[2 + at] for each in grammar.rules_of(call.relation)}
            if isinstance(given, Variable) and (len(patterns) > 1 or own in tested):
                self.when.append(_is(given, child.pool[at]))
        if rule.guard:
            said = [each.expression for each in rule.guard.says if not each.reads]
            if self._is_reworded(part):
                self.says += map(str, said)
            else:
                self.when += (str(e) if isinstance(e, Relating) else f"has({e})" for e in said)
            when = rule.guard.when
            self.when += [str(when.expression)] if when and not when.reads else []
        return self._parts(child, binding)

    def _turns(self, rest: AppliedRule) -> Iterator[_Part]:
        """What a `rest` said here. Without it, the new rule is for rows with just these fields."""
        while rest.children:
            turn, rest = rest.children
            if turn.is_authors:
                call = turn.compiled.rule.left
                has_words = turn.first < turn.last
                tokens = tokens_of(self._text, self._change, turn) if has_words else range(0)
                yield _Part(call, tokens, turn, call)
            else:
                yield from self._parts(turn, None)

    def _parts(self, step: AppliedRule, binding: _Binding | None) -> Iterator[_Part]:
        text, old, children, word = self._text, self._change.old, iter(step.children), step.first
        for item in step.compiled.rule.right:
            child = None if isinstance(item, Terminal) else next(children)
            has_word = word < step.last and text.derivation.terminals[word] is item
            last = (
                child.last if child else word + (has_word and text.derivation.holders[word] is step)
            )
            end = text.spans[last - 1][1] if last else 0
            tokens = old.within(text.spans[word][0] if word < last else end, end)
            yield _Part(item if binding is None else _bound(item, binding), tokens, child, item)
            word = last


def tokens_of(text: CorrectedText, change: TextChange, step: AppliedRule) -> range:
    """The old text's tokens under a step that has words."""
    return change.old.within(text.spans[step.first][0], text.spans[step.last - 1][1])


def _is_fixed(part: _Part) -> bool:
    return isinstance(part.source, Terminal) and not part.source.variables()


def _is(variable: Variable, value: Value) -> str:
    name = variable.expression if isinstance(variable, Computed) else variable.name
    if value == MISSING:
        return f"not has({name})"
    return f"{name} = {literal(value.text, not isinstance(value.key, str))}"


def _bound(item: Item, binding: _Binding) -> Item | None:
    """An item with the new rule's terms for its variables, or None if it computes with one."""
    variables = item.variables()
    if any(isinstance(each, Computed) and each.reads for each in variables):
        return None
    if all(isinstance(each, Computed) for each in variables):
        return item
    if isinstance(item, Nonterminal):
        given = (binding.get(a.name, a) if isinstance(a, Variable) else a for a in item.arguments)
        return replace(item, arguments=tuple(given))
    if not isinstance(item, Terminal):
        return None
    parts = list(item.parts)
    for at, part in enumerate(parts):
        if not isinstance(part, str):
            own = binding.get(part.content.name, part.content)
            parts[at] = part.holding(own) if isinstance(own, Variable) else part.format.write(own)
    is_spelled = sum(isinstance(part, str) for part in parts) > len(item.fixed)
    return replace(item, parts=tuple(parts), quoted=item.quoted or is_spelled)
