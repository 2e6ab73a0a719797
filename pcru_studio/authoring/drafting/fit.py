"""Which values fit a slot beside which words: not "1 ports", nor "Fast food food"."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, reduce
from itertools import combinations

import numpy as np

from pcru_studio.engine.grammar.values import escape
from .conditions import Condition, merged
from .data_fields import amount_in
from .field_uses import Usage
from .passage_table import Mask, Numbers, PassageTable, grams
from .searching import folded
from .sentences import sentence_spans
from .thresholds import comparisons, usual_tests
from .ties import Ties
from .words import END, Slot, Words, is_word

_SELDOM = 0.15  # of what chance would give
_EXPECTED = 4  # uses that a value must have been due, for their lack to count
_CHANCE = 2e-3
_HINT = 0.04
_FEW_ROWS = 60
_NEARLY_ALL = 0.96
_MOST_ITEMS = 40
_FEW = 8
_WELL_KNOWN = 15  # passages
_STEM = 4  # letters, by which "game" and "games" are one word
_TONED = 8  # words that lean to the values of a field which sets the tone, as a rating does


class SlotFit:
    def __init__(self, table: PassageTable, ties: Ties, uses: Mapping[str, Usage]) -> None:
        self._table, self._ties, self._uses = table, ties, uses
        self._printing: defaultdict[tuple[str, str], Mask]  # by field and case
        self._printing = defaultdict(lambda: np.zeros(table.size, bool))
        together: Counter[tuple[str, str]] = Counter()
        for number, passage in enumerate(table.passages):
            for start, end in sentence_spans(passage.words):
                slots = [word for word in passage.words[start:end] if isinstance(word, Slot)]
                for slot in slots:
                    self._printing[slot.field, slot.case][number] = True
                numeric = {slot.field for slot in slots if table.fields[slot.field].is_numeric}
                together.update(combinations(sorted(numeric), 2))
        pairs = [pair for pair, count in together.items() if count >= 0.3 * table.size]
        self._compared = {pair: comparisons(table, *pair) for pair in pairs}
        self._tests = {
            name: [*usual_tests(table, name), *ties.thresholds.get(name, ())]
            for name in table.fields
        }
        self._of_slot, self._of_gram = cache(self._slot_conditions), cache(self._gram_conditions)
        self.conditions = cache(self._conditions)
        self._test_of, self._needs = cache(self._test), cache(self._needs_its_word)
        self._is_clause = all(passage.words[-1] == END for passage in table.passages)
        self._matters = cache(self._comparison_matters)
        self._items = cache(self._all_items)
        self.depends_on = cache(self._depends_on)
        self._tone_of, self.of_gram = cache(self._tone), cache(self._all_of_gram)
        self._tested = {name for name in table.fields if self._tests[name] or name in ties.values}
        self._tested.update(name for pair in pairs for name in pair)
        self._given = cache(lambda slot, last: self._values(slot, table.rows((slot,)), last))
        leaning = Counter(
            n for word, own in ties.leans.items() if word not in ties.owners for n in own
        )
        self._toned = {
            n for n, own in ties.values.items() if 2 < len(own) <= _FEW and leaning[n] >= _TONED
        }

    @cached_property
    def _paraphrased(self) -> set[str]:
        """Fields that are often not printed. A rare phrase beside one may be saying it again."""
        printed, fields = self._ties.printed, self._table.fields
        few = (name for name, own in self._ties.values.items() if 2 < len(own) <= _FEW)
        return {
            n for n in few if n in printed and printed[n].total() < 0.6 * fields[n].values.total()
        }

    def _conditions(
        self, words: Words, printed: frozenset[str], within: Words | None = None
    ) -> tuple[Condition, ...] | None:
        """What a record must meet for some words to suit it, or None if that cannot be told.

        `printed` has the fields that their sentence prints. Words that are not `within` are only
        neighbours, which ask nothing of their own.
        """
        found: list[Condition] = []
        fields = printed & self._tested
        for gram in grams(words, 3):
            if within is None or len(gram) > 1 or gram[0] in within:
                if (own := self.of_gram(gram, fields)) is None:
                    return None
                found += own
        return merged(found)

    def _all_of_gram(self, gram: Words, printed: frozenset[str]) -> list[Condition] | None:
        if len(gram) == 1 and isinstance(gram[0], Slot):
            return list(self._of_slot(gram[0]))
        if (own := self._of_gram(gram)) is None:
            return None
        found = list(own)
        if len(gram) == 2 and self._is_clause and any(map(is_word, gram)):
            lacked = (
                name for name in self._ties.lacked_with(gram) if self._uses[name].use == "required"
            )
            found += (self._table.opposite(Condition.present(name)) for name in lacked)
        if len(gram) == 1 and is_word(gram[0]):
            found += (each for name in printed for each in self._of_word(gram[0], name))
            found += self._of_unsaid(gram[0])
        for pair in self._compared if any(map(is_word, gram)) else ():
            if printed.issuperset(pair) and (compared := self._comparison(gram, pair)):
                # That a winner has scored is no condition of its own.
                found = [
                    *(each for each in found if not each.test or each.field not in pair),
                    compared,
                ]
        return found

    def tone(self, runs: Iterable[Words], field: str) -> tuple[Condition, ...]:
        """The values that some words are known with, if a field sets a text's tone."""
        if field not in self._toned and field not in self._paraphrased:
            return ()
        pairs = (gram for run in runs for gram in grams(run, 2) if any(map(is_word, gram)))
        return merged(filter(None, (self._tone_of(gram, field) for gram in pairs)))

    def _tone(self, gram: Words, name: str) -> Condition | None:
        table = self._table
        used, given = table.value_counts(name, table.rows(gram)), table.fields[name].values
        if name not in self._toned and used.total() >= _WELL_KNOWN:
            return None
        scale = used.total() / given.total()
        known = {key for key, count in used.items() if count > _SELDOM * scale * given[key]}
        unknown = {key for value in self._ties.values[name] for key in value.values} - known
        return self.without(name, unknown, given) if unknown and used else None

    def _depends_on(self, word: str, field: str) -> bool:
        return (
            is_word(word)
            and self._concerns((word,), field)
            and bool(self._test_of((word,), (field,)))
        )

    def _of_word(self, word: str, name: str) -> Iterator[Condition]:
        if allowed := self._ties.leans.get(word, {}).get(name):
            shunned = {key for v in self._ties.values[name] if v not in allowed for key in v.values}
            yield self.without(name, shunned, self._table.fields[name].values)
        elif self._concerns((word,), name) and (test := self._test_of((word,), (name,))):
            yield test

    def _comparison(self, gram: Words, pair: tuple[str, str]) -> Condition | None:
        """Where some words depend on which number is greater, any keep to what is seen."""
        if not self._matters(pair):
            return None
        table, rows = self._table, self._table.rows(gram)
        rows = rows[(table.has[pair[0]] & table.has[pair[1]])[rows]]
        met = (
            c
            for c in self._compared[pair]
            if rows.size and table.mask(c)[rows].mean() >= _NEARLY_ALL
        )
        return min(met, key=lambda each: table.mask(each).sum(), default=None)

    def _comparison_matters(self, pair: tuple[str, str]) -> bool:
        own = (g for g in self._table.known_grams if len(g) <= 3 and any(map(is_word, g)))
        return bool(self._compared[pair]) and any(self._test_of(gram, pair) for gram in own)

    def _concerns(self, gram: Words, name: str) -> bool:
        """Whether some words could depend on a field. Another's only happen to go with it."""
        own = (word.field if isinstance(word, Slot) else "" for word in gram)
        owners = (self._ties.owners.get(word, (name,)) for word in gram)
        return all(each in (name, "") for each in own) and all(name in each for each in owners)

    def _of_unsaid(self, word: str) -> Iterator[Condition]:
        """A word that leans to values of a field that need not be said avoids its other values."""
        name, allowed = next(iter(self._ties.leans.get(word, {}).items()), ("", frozenset()))
        if name and self._uses[name].use != "required" and word not in self._ties.owners:
            shunned = [value for value in self._ties.values[name] if value not in allowed]
            if not any(value.test for value in shunned):
                keys = frozenset(key for each in shunned for key in each.values)
                yield Condition(name, keys, negated=True, if_given=True)

    def of_field(self, name: str) -> tuple[Condition, ...]:
        """When a field may be printed at all: not if its value stands for "any", for instance."""
        table, field = self._table, self._table.fields[name]
        printing = np.any([rows for (own, _), rows in self._printing.items() if own == name], 0)
        if not printing.any():
            return ()
        found = self._unprinted(name, printing)
        if silence := self._uses[name].silence:
            found.append(table.opposite(silence))
        several = next((each for each in self._tests[name] if each.test.endswith("> 1")), None)
        # A repeated slot that texts never join is not to be joined.
        if several and not field.separator and printing[table.mask(several)].mean() < 0.25:
            found.append(
                table.test(
                    name, f"count({field.syntax}) = 1", table.has[name] & ~table.mask(several)
                )
            )
        return merged(found)

    def _slot_conditions(self, slot: Slot) -> tuple[Condition, ...]:
        table, field = self._table, self._table.fields[slot.field]
        if slot.value_format.is_derived:
            return tuple(
                map(Condition.present, filter(None, (slot.field, slot.value_format.other)))
            )
        printing = self._printing[field.name, slot.case]
        found = [Condition.present(field.name), *self.of_field(field.name)]
        if slot.value_format.needs_number and not field.is_numeric:
            holds = np.array(
                [*(amount_in(cell) is not None for cell in field.cells.values()), False]
            )
            found.append(
                table.test(field.name, f"is_number({field.syntax})", holds[table.codes[field.name]])
            )
        return merged([*found, *self._unprinted(field.name, printing)])

    def _unprinted(self, name: str, printing: Mask) -> list[Condition]:
        """A condition against the values that some passages would have printed, if any did."""
        table, field = self._table, self._table.fields[name]
        printed, given = (
            table.value_counts(name, printing),
            table.value_counts(name, table.has[name]),
        )
        rate = max(printed.total() / given.total(), 0.5)
        unfit = {
            key
            for key, count in given.items()
            if len(field.items(key)) == 1 and rate * count >= _EXPECTED
            if printed[key] <= _SELDOM * rate * count
            if not field.is_numeric
            if field.has_few_values or not printed[key] or count >= 2 * _WELL_KNOWN
        }
        return [self.without(name, unfit, printed)] if unfit else []

    def without(self, name: str, unfit: set[str], known: Counter[str]) -> Condition:
        """If most values are unfit, so is taken to be any that the corpus lacks."""
        fitting = known.keys() - unfit
        is_usual = len(fitting) >= len(unfit) or not self._table.fields[name].has_few_values
        return Condition.present(name, unfit) if is_usual else Condition.among(name, fitting)

    def _gram_conditions(self, gram: Words) -> tuple[Condition, ...] | None:
        table, found = self._table, []
        for at, slot in enumerate(gram):
            if not isinstance(slot, Slot) or len(gram) == 1 or slot.value_format.is_derived:
                continue
            field = table.fields[slot.field]
            if self._concerns(gram, field.name) and (
                test := self._test_of(gram, (field.name,), slot)
            ):
                found.append(test)
            if field.is_numeric:
                continue
            is_first = at < len(gram) - 1
            given = self._given(slot, is_first)
            if len(given) > _MOST_ITEMS:
                if self._doubles(gram, at, given) > 0.05 * given.total():
                    return None
                continue
            known = self._items(field.name) if field.separator else given
            doubling = {key for key in known if self._doubles(gram, at, Counter([key]))}
            usual, needing = self._needs(slot, is_first) if len(gram) == 2 else ("", set())
            if len(gram) == 2 and gram[1 - at][:_STEM] == usual:
                needing = set()
            if field.separator:
                # Its items come in any order, so all that can be told is whether it needs a word.
                own = (
                    {k for k in known if k.split()[-is_first][:_STEM] == usual}
                    if needing
                    else doubling
                )
                if needing and not own:
                    return None
                found += [self._item_test(field.name, own, is_first, bool(needing))] if own else []
                continue
            unfit = doubling | needing
            if len(gram) == 2 or len(given) <= _FEW:
                others = (table.rows((each,)) for each in gram if isinstance(each, Slot))
                among = table.value_counts(field.name, reduce(np.intersect1d, others))
                unfit |= self._unfit(
                    len(gram), table.value_counts(field.name, table.rows(gram)), among
                )
            found += [self.without(field.name, unfit, given)] if unfit else []
        return tuple(found)

    def _all_items(self, name: str) -> Counter[str]:
        field = self._table.fields[name]
        return Counter(item for key in field.values for item in field.items(key))

    def _item_test(self, name: str, items: set[str], last: bool, among: bool) -> Condition:
        """That a list's last item, or its first, is among some, or is not."""
        table, field = self._table, self._table.fields[name]
        holds = np.array(
            [*(field.items(key)[-last] in items for key in table.keys[name]), not among]
        )
        listed = ", ".join(f'"{escape(item)}"' for item in sorted(items))
        sign = ("in" if among else "not in") if len(items) > 1 else "=" if among else "!="
        listed = f"[{listed}]" if len(items) > 1 else listed
        text = f"{field.syntax}[{-1 if last else 1}] {sign} {listed}"
        return table.test(name, text, holds[table.codes[name]] == among)

    def _values(self, slot: Slot, rows: Numbers, last: bool) -> Counter[str]:
        """The values in some passages or, of a list, the items that stand last or first."""
        if not self._table.fields[slot.field].separator:
            return self._table.value_counts(slot.field, rows)
        lists = (self._table.passages[at].listed.get(slot.field) for at in rows.tolist())
        return Counter(items[-last].casefold() for items in lists if items)

    def _needs_its_word(self, slot: Slot, after: bool) -> tuple[str, set[str]]:
        """The usual word on one side of a slot, and the values that are never found without it."""
        table, stems = self._table, {}
        for at in (rows := table.rows((slot,))).tolist():
            words = table.passages[at].words
            stems[at] = words[words.index(slot) + (1 if after else -1)][:_STEM]
        (usual, count), *_ = Counter(stems.values()).most_common(1) or [("", 0)]
        if count < 0.25 * len(rows) or len(usual) < _STEM:
            return "", set()
        others = np.array([at for at, stem in stems.items() if stem != usual], np.intp)
        return usual, self._unfit(
            2, self._values(slot, others, after), self._values(slot, rows, after)
        )

    def _unfit(self, size: int, used: Counter[str], given: Counter[str]) -> set[str]:
        """The values that a run of so many words shuns."""
        scale = used.total() / max(given.total(), 1)
        shunned = {key for key, count in given.items() if used[key] <= _SELDOM * scale * count}
        few, due = sum(used[key] for key in shunned), scale * sum(given[key] for key in shunned)
        # Together, values may be shunned past all chance, though no one of them is.
        if due >= 2 * _EXPECTED + 2 * few + len(shunned) and due >= 0.5 * used.total():
            return shunned
        least = _EXPECTED - 1 + math.log(len(given) + 1) + 3 * (size - 2)
        return {key for key in shunned if scale * given[key] >= least + used[key]}

    def _doubles(self, gram: Words, at: int, values: Counter[str]) -> int:
        """How many of the values begin with the word before their slot, or end in the one after."""
        before, after = (folded(gram[n]) if 0 <= n < len(gram) else "" for n in (at - 1, at + 1))
        parted = ((key.split(), count) for key, count in values.items())
        return sum(
            n for words, n in parted if words[1:] and (words[0] == before or words[-1] == after)
        )

    def _test(
        self, gram: Words, names: tuple[str, ...], slot: Slot | None = None
    ) -> Condition | None:
        """The narrowest test of some fields that the gram's rows meet, if that is no accident."""
        table = self._table
        tests = self._compared[names[0], names[1]] if names[1:] else self._tests[names[0]]
        if not tests:
            return None
        base = np.all([table.has[name] for name in names], 0)
        if slot:
            base = np.zeros(table.size, bool)
            base[table.rows((slot,))] = True
        rows = table.rows(gram)
        rows = rows[base[rows]]
        if len(rows) < table.least:
            return None
        # A needless condition costs less than a false text, so with few rows a hint is enough.
        chance = _HINT if table.size <= _FEW_ROWS else _CHANCE / (100 if names[1:] else 1)
        inputs, best, least = table.distinct_inputs(rows), None, 1.0
        for each in tests:
            share, own = table.mask(each)[base].mean(), table.mask(each)[rows].mean()
            is_met = own >= _NEARLY_ALL and 1 - own <= 0.2 * (1 - share)
            # Of a rare ending, a word that mostly has it is proof enough.
            is_met |= each.test.startswith("ends_with") and own > 0.6 > 2.5 * share
            if is_met and share < least and share ** (inputs * own) < chance:
                best, least = each, share
        return best
