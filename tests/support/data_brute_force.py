"""Random grammars with fields, conditions, lists and `say`, and their derivations by brute force.

Nothing here uses the engine. A derivation is its choices in order, its words, and what it says.
"""

import json
from itertools import product
from random import Random
from typing import NamedTuple

FIELDS = "abcd"
MOST = 3_000


class TooManyError(Exception):
    pass


class Derivation(NamedTuple):
    choices: tuple = ()  # a rule's number or, before each turn of a rest, its first field
    words: tuple = ()
    said: tuple = ()

    def then(self, other):
        return Derivation(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    @property
    def text(self):
        return " ".join(self.words).replace(" ,", ",")


class DataRule(NamedTuple):
    relation: int
    takes_number: bool
    says: tuple
    when: tuple | None
    otherwise: bool
    right: tuple


class RandomDataGrammar:
    def __init__(self, seed):
        self.random = random = Random(seed)
        self.say = random.sample(FIELDS, random.choice([0, 1, 2, 3, 3, 4]))
        self.size = random.randint(2, 4)
        self.has_argument = [at > 0 and random.random() < 0.25 for at in range(self.size)]
        self.rules = [
            self._rule(at, number)
            for at in range(self.size)
            for number in range(random.randint(1, 3) + (at == self.size - 1) * 2)
        ]

    def _rule(self, at, number):
        random, numbered = self.random, self.has_argument[at]
        says = [(random.choice(FIELDS), random.choice([None, None, 1]))] * (random.random() < 0.25)
        subject = "Int" if numbered and random.random() < 0.6 else random.choice(FIELDS)
        when = (
            (subject, random.choice("<>="), random.randint(1, 2))
            if random.random() < 0.25
            else None
        )
        right = [self._item(at, numbered, 0) for _ in range(random.choice([0, 1, 1, 2, 2, 3]))]
        if at == 0 and self.say and random.random() < 0.7:
            right.insert(random.randint(0, len(right)), ("rest", (self._call(at),)))
        is_fallback = number > 0 and random.random() < 0.2
        return DataRule(at, numbered, tuple(says), when, is_fallback, tuple(right))

    def _call(self, at):
        below = self.random.randrange(at + 1, self.size)
        return "call", below, self.random.choice(FIELDS) if self.has_argument[below] else None

    def _item(self, at, numbered, depth):
        random, pick = self.random, self.random.random()
        if pick < 0.3 and at + 1 < self.size:
            return self._call(at)
        if pick < 0.4 and depth < 2:
            body = tuple(self._item(at, numbered, depth + 1) for _ in range(random.randint(1, 2)))
            return random.choice(["each", "list"]), random.choice([None, 1]), (("word", "i"), *body)
        if pick < 0.65:
            return "field", random.choice(FIELDS), depth > 0 and random.random() < 0.3
        if pick < 0.7:
            return "sum", *random.sample(FIELDS, 2)
        return ("variable",) if numbered and pick < 0.85 else ("word", random.choice("uvwxyz"))

    def record(self, depth=0):
        random = self.random
        fields = {name: random.randint(1, 3) for name in FIELDS if random.random() < 0.8}
        sizes = [0, 1, 2, 3] if depth == 0 else [0, 1] if depth == 1 else [0]
        return {**fields, "xs": [self.record(depth + 1) for _ in range(random.choice(sizes))]}

    @property
    def text(self):
        lines = ["input json -> R0", *([f"say {', '.join(self.say)}"] if self.say else [])]
        for rule in self.rules:
            left = [f"R{rule.relation}" + "(Int)" * rule.takes_number]
            left += (f"says {name}" + f" = {value}" * bool(value) for name, value in rule.says)
            left += ["when {} {} {}".format(*rule.when)] if rule.when else []
            left += ["otherwise"] * rule.otherwise
            lines.append(f"{' '.join(left)} -> {_written(rule.right)}")
        return "\n".join(lines)

    def derivations(self, record, *, in_order=True, once=True):
        """Without `in_order`, a rest says its fields in any order, as a text may."""
        self._top, self._in_order = record, in_order
        self._given = [name for name in self.say if name in record]
        found = self._symbol(0, None, [record], ())
        found = [each for each in found if not once or sorted(each.said) == sorted(self._given)]
        rivals = self.options(found)
        return [
            each
            for each in found
            if all(
                not self._is_fallback(choice)
                or all(map(self._is_fallback, rivals[each.choices[:at]]))
                for at, choice in enumerate(each.choices)
            )
        ]

    def options(self, derivations):
        """For the choices made so far, those that may come next."""
        following = {}
        for each in derivations:
            for at, choice in enumerate(each.choices):
                following.setdefault(each.choices[:at], set()).add(choice)
        return following

    def _is_fallback(self, choice):
        return isinstance(choice, int) and self.rules[choice].otherwise

    def _symbol(self, relation, number, records, covered):
        found, record = [], records[-1]
        for index, rule in enumerate(self.rules):
            if rule.relation != relation or (rule.takes_number and number is None):
                continue
            if not all(n in record and value in (None, record[n]) for n, value in rule.says):
                continue
            if rule.when and not _holds(rule.when, {**record, "Int": number}):
                continue
            claimed = tuple(name for name, _ in rule.says if record is self._top)
            own = Derivation((index,), (), self._counted(claimed, covered))
            if not self._prints_twice(rule.right, records, claimed):
                below = self._items(rule.right, number, records, covered + claimed)
                found += map(own.then, below)
        return found

    def _counted(self, names, covered):
        return tuple(name for name in names if name in self._given and name not in covered)

    def _shown(self, item, records):
        """The top record's field that an item prints, itself or by handing it on."""
        if item[0] == "field" and records[-1 - item[2]] is self._top:
            return [item[1]]
        if item[0] == "call" and item[2] and records[-1] is self._top and self._prints(item[1]):
            return [item[2]]
        return []

    def _prints_twice(self, items, records, claimed):
        names = self._counted([n for item in items for n in self._shown(item, records)], claimed)
        return len(names) > len(set(names))

    def _prints(self, relation):
        return any("variable" in repr(r.right) for r in self.rules if r.relation == relation)

    def _items(self, items, number, records, covered):
        found = [Derivation()]
        for item in items:
            said = Derivation(said=self._counted(self._shown(item, records), covered))
            found = _joined(
                found, [said.then(d) for d in self._one(item, number, records, covered)]
            )
        return found

    def _one(self, item, number, records, covered):
        record = records[-1]
        match item:
            case "word", word:
                return [Derivation(words=(word,))]
            case ("variable",):
                return [Derivation(words=(str(number),))]
            case "field", name, outer:
                value = records[-1 - outer].get(name)
                return [Derivation(words=(str(value),))] if value else []
            case "sum", one, other:
                has_both = one in record and other in record
                return [Derivation(words=(str(record[one] + record[other]),))] if has_both else []
            case "call", relation, name:
                return self._symbol(relation, record.get(name), records, covered)
            case "rest", body:
                return self._rest(self._body(body, number, records, covered), ())
        keyword, least, body = item
        chosen = [each for each in record["xs"] if not least or each.get("a", 0) > least]
        if least:
            chosen.sort(key=lambda each: -each["a"])
        found = [Derivation()] if chosen or keyword == "each" else []
        for at, each in enumerate(chosen):
            if keyword == "list" and at:
                words = (",",) * (len(chosen) > 2) + ("and",) * (at == len(chosen) - 1)
                found = _joined(found, [Derivation(words=words)])
            found = _joined(found, self._body(body, number, [*records, each], covered))
        return found

    def _body(self, body, number, records, covered):
        is_dead = self._prints_twice(body, records, ())
        return [] if is_dead else self._items(body, number, records, covered)

    def _rest(self, turns, said):
        found = [Derivation(("the end",))]
        for turn in turns:
            if not turn.said or len({*said, *turn.said}) < len(said) + len(turn.said):
                continue
            first = min(turn.said, key=self.say.index)
            later = [
                other
                for other in turns
                if not self._in_order
                or all(self.say.index(n) > self.say.index(first) for n in other.said)
            ]
            found += _joined([Derivation((first,)).then(turn)], self._rest(later, said + turn.said))
        return found


def _joined(firsts, seconds):
    if len(firsts) * len(seconds) > MOST:
        raise TooManyError
    return [first.then(second) for first, second in product(firsts, seconds)]


def _holds(condition, values):
    name, mark, limit = condition
    value = values.get(name)
    return value is not None and {"<": value < limit, ">": value > limit, "=": value == limit}[mark]


def _written(items):
    return " ".join(map(_item_text, items)) or '""'


def _item_text(item):
    match item:
        case "word", word:
            return word
        case ("variable",):
            return "{number(Int)}"
        case "field", name, outer:
            return f"{{{'outer.' * outer}{name}}}"
        case "sum", one, other:
            return f"{{{one} + {other}}}"
        case "call", relation, name:
            return f"R{relation}({{{name}}})" if name else f"R{relation}"
        case "rest", body:
            return f"{{rest: {_written(body)}}}"
    keyword, least, body = item
    source = f"xs where a > {least} by -a" if least else "xs"
    return f"{{{keyword} {source}: {_written(body)}}}"


def data_cases(count, start=0):
    """Grammars, each with an input, its record and its derivations."""
    for seed in range(start, start + count):
        grammar = RandomDataGrammar(seed)
        for record in [grammar.record() for _ in range(3)]:
            try:
                yield grammar, json.dumps(record), record, grammar.derivations(record)
            except TooManyError:
                continue
