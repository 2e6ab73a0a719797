"""Tables of forms: the wordings that a field's values have in one case or gender."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from .conditions import Condition
from .frames import Part
from .parts import PartInventory

_MANY_VALUES = 5  # a field with fewer has wordings of its own, and not forms of one


class FormTables:
    """Two places take the same form of every value if they do of two. Each fills the other."""

    def __init__(self, inventory: PartInventory, fields: Sequence[str]) -> None:
        self._inventory, self._fields = inventory, fields
        self._places: defaultdict[Part, list[tuple[str, str, str]]] = defaultdict(list)
        for place, parts in inventory.between.items():
            for part in parts if place[0] in fields else ():
                self._places[part].append(place)
        self.completing = cache(self._completing)

    def _completing(self, known: tuple[Part, ...]) -> list[Part]:
        """The forms of other values that go with some of one field's, the likeliest first."""
        if len({part.value for part in known}) < 2 or known[0].field not in self._fields:
            return []
        shared = set.intersection(*({*part.words} for part in known))
        plain = {self._inventory.plain_words(part) for part in known}
        agreeing = Counter(place for part in known for place in self._places[part])
        found: Counter[Part] = Counter()
        for place in (place for place, count in agreeing.items() if count >= 2):
            for part, count in self._inventory.between[place].items():
                is_alike = shared <= {*part.words} and self._inventory.plain_words(part) in plain
                if (
                    part.value
                    and is_alike
                    and len(part.words) <= max(len(p.words) for p in known) + 1
                ):
                    found[part] += count * agreeing[place]
        return [part for part, _ in found.most_common()]


def fields_with_forms(values: Mapping[str, Sequence[Condition]]) -> list[str]:
    return [name for name, own in values.items() if len(own) >= _MANY_VALUES]
