"""Random small typed grammars, and their trees by plain enumeration, without the engine."""

import itertools
from collections import Counter
from functools import cache
from random import Random

from pcru_studio.engine.loading import load_text

TYPES = {"A": ["p", "q"], "B": ["1", "2"], "C": ["p", "q", "1", "n"]}
HEADER = "type A = p | q\ntype B = 1..2\ntype C = A | 1 | n\n"
VALUES = ["p", "q", "1", "2", "n"]
WORDS = ["a", "b", "c"]


class RandomGrammar:
    """A rule is (relation, arguments, right); an item is a word, "{Variable}" or a call."""

    def __init__(self, seed, *, free=True, recursive=False):
        self.random = random = Random(seed)
        self.arity = {f"R{i}": random.choice([0, 1, 1, 2]) for i in range(4)}
        self.rules = []
        for level, relation in enumerate(self.arity):
            callable_ = list(self.arity)[0 if recursive else level + 1 :]
            for _ in range(random.randint(2, 4)):
                names = ["A", "A2", "B", "C", "C2"]
                left = tuple(random.choice([*names, "C", "p"]) for _ in range(self.arity[relation]))
                variables = [a for a in left if a[0].isupper()] * 3
                variables += random.sample(names, 2) if free else []
                rule = relation, left, self._right(callable_, variables)
                if rule not in self.rules:
                    self.rules.append(rule)
        self.trees = cache(self._trees)

    def _right(self, relations, variables):
        random, right = self.random, []
        for _ in range(random.choice([0, 1, 1, 2, 2, 2, 3])):
            roll = random.random()
            if roll < 0.12 and right:
                right.append(right[-1])  # the same child twice
            elif roll < 0.6 and relations:
                relation = random.choice(relations)
                pool = variables * 2 + VALUES[:3]
                right.append((relation, tuple(random.choices(pool, k=self.arity[relation]))))
            elif roll < 0.75 and variables:
                right.append("{" + random.choice(variables) + "}")
            else:
                right.append(random.choice(WORDS))
        return tuple(right)

    @property
    def text(self):
        lines = [
            f"{written((relation, left))} -> {' '.join(map(written, right)) or chr(34) * 2}"
            for relation, left, right in self.rules
        ]
        return HEADER + "\n".join(lines)

    def symbols(self, relation):
        return [(relation, a) for a in itertools.product(VALUES, repeat=self.arity[relation])]

    def applications(self, symbol):
        """Each rule that matches, with its right side under each binding."""
        for index, (relation, left, right) in enumerate(self.rules):
            if relation != symbol[0]:
                continue
            named = [
                *left,
                *(a for i in right for a in ([i.strip("{}")] if isinstance(i, str) else i[1])),
            ]
            names = sorted({name for name in named if name[0].isupper()})
            for values in itertools.product(*(TYPES[name[0]] for name in names)):
                bound = dict(zip(names, values, strict=True))
                if tuple(bound.get(a, a) for a in left) != symbol[1]:
                    continue
                items = [
                    bound.get(i.strip("{}"), i)
                    if isinstance(i, str)
                    else (i[0], tuple(bound.get(a, a) for a in i[1]))
                    for i in right
                ]
                if "n" not in items:
                    yield index, items

    def _trees(self, symbol, longest=99, depth=99):
        """The set of (tree, words), where a tree is a rule and its children or words."""
        found = set()
        for rule, items in self.applications(symbol) if depth else ():
            partial = [((), ())]
            for item in items:
                options = (
                    {(item, (item,))}
                    if isinstance(item, str)
                    else self.trees(item, longest, depth - 1)
                )
                if len(partial) * len(options) > 20_000:
                    raise OverflowError
                partial = [
                    ((*children, child), words + more)
                    for children, words in partial
                    for child, more in options
                    if len(words + more) <= longest
                ]
            found.update(((rule, children), words) for children, words in partial)
        return frozenset(found)

    def probabilities(self, symbol, counts):
        """(words, probability) for each derivation, in a grammar with no free variable."""
        open_ = [
            (rule, items)
            for rule, items in self.applications(symbol)
            if all(isinstance(item, str) or self.trees(item) for item in items)
        ]
        total = sum(counts[rule] + 1 for rule, _ in open_)
        found = []
        for rule, items in open_:
            partial = [((), (counts[rule] + 1) / total)]
            for item in items:
                options = (
                    [((item,), 1)] if isinstance(item, str) else self.probabilities(item, counts)
                )
                partial = [(w + more, p * q) for w, p in partial for more, q in options]
            found += partial
        return found


def written(item):
    if isinstance(item, str):
        return item
    return f"{item[0]}({', '.join(item[1])})" if item[1] else item[0]


def rules_in(tree):
    rule, children = tree
    return sum((rules_in(c) for c in children if not isinstance(c, str)), Counter([rule]))


def mean_rule_counts(derivations):
    """Each derivation is a sequence of trees."""
    total = sum((rules_in(tree) for trees in derivations for tree in trees), Counter())
    return {rule: count / len(derivations) for rule, count in total.items()}


def small_grammars(count, **options):
    """Seeded grammars whose top relation has few enough trees to list."""
    found = 0
    for seed in itertools.count():
        candidate = RandomGrammar(seed, **options)
        try:
            sizes = [len(candidate.trees(symbol)) for symbol in candidate.symbols("R0")]
        except OverflowError:
            continue
        # The language refuses a constant that is outside its argument's type.
        if 1 < max(sizes) <= 400 and load_text(candidate.text).grammar:
            yield candidate
            found += 1
            if found == count:
                return
