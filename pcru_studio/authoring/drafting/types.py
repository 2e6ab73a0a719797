"""The types of a draft: one for each field, and one for each set of values that a rule is for."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from pcru_studio.authoring.naming import FreshNames, camel
from pcru_studio.engine.grammar.values import string
from .fields import DraftField
from .guards import ANY, Guard, only
from .kinds import amount

_LONGEST_NAME = 36


class Types:
    """Declares each type when a rule first asks for it."""

    def __init__(
        self,
        fields: Sequence[DraftField],
        spellings: Mapping[str, Mapping[str, list[str]]],
        names: FreshNames,
        essential: Collection[str],
    ) -> None:
        """No frame can do without the `essential` fields."""
        self._spellings, self._names = spellings, names
        self._declared: dict[tuple[str, str], str] = {}
        self.of_field = {
            field.name: names.new(camel(field.name), camel(field.name, "value"), prefix="Field")
            for field in fields
        }
        self._bases = {
            f.name: ("Number" if f.numeric else "Text") + ("" if f.name in essential else " | n")
            for f in fields
        }

    def lines(self) -> list[str]:
        fields = [f"type {self.of_field[name]} = {base}" for name, base in self._bases.items()]
        order = {name: at for at, name in enumerate(self.of_field)}
        declared = sorted(self._declared.items(), key=lambda entry: order.get(entry[0][0], -1))
        others = [f"type {name} = {members}" for (_, members), name in declared]
        heading = ["", "# The values that some rules keep to."] if others else []
        return ["# The fields. n is a missing value.", *fields, *heading, *others]

    def named(self, owner: str, members: str, *wishes: str) -> str:
        if (owner, members) not in self._declared:
            short = [wish for wish in wishes if len(wish) <= _LONGEST_NAME] or wishes[-1:]
            self._declared[owner, members] = self._names.new(*short, prefix="Field")
        return self._declared[owner, members]

    def argument(self, field: DraftField, guard: Guard, hint: str, *, prints: bool) -> str:
        """A constant or variable for a guard. It may hold `n` if printed: that is a dead end."""
        own = self.of_field.get(field.name) or camel(field.name)
        if guard == ANY:
            return own if prints else self.named(field.name, f"{own} except n", f"Some{own}")
        if guard.bounds:
            low, high = guard.bounds
            wish = camel(own, *(("from", low) if low else ()), *(("to", high) if high else ()))
            return self.named(field.name, _range(guard), wish.replace("From-", "FromMinus"))
        members = self._members(field, guard.values)
        listed = "Or".join(camel(value) for value in _sorted(guard.values))
        if guard.inverted:
            excepted = " | ".join(members if prints else [*members, "n"])
            wishes = f"{own}Except{listed}", f"Most{own}", f"{own}For{hint}"
            return self.named(field.name, f"{own} except {excepted}", *wishes)
        if len(members) == 1:
            return members[0]
        return self.named(field.name, " | ".join(members), own + listed, f"{own}For{hint}")

    def other(self, field: DraftField, taken: Sequence[Guard]) -> str:
        """The type of the values that none of the guards holds."""
        own = self.of_field[field.name]
        if any(guard.inverted and not guard.bounds for guard in taken):
            left = only(v for v in field.values if not any(guard.holds(v) for guard in taken))
            members = " | ".join(self._members(field, left.values))
            return self.named(field.name, members, f"Other{own}")
        values = {value for guard in taken for value in guard.values}
        held = [*self._members(field, values), *dict.fromkeys(_range(g) for g in taken if g.bounds)]
        return self._except(field, held, "Other")

    def unsaid(self, field: DraftField) -> str:
        """The type of the values that may go unsaid."""
        if field.use == "required":
            return "n"
        return self._except(field, self._members(field, field.must_say), "Quiet")

    def _except(self, field: DraftField, members: Sequence[str], prefix: str) -> str:
        own, excepted = self.of_field[field.name], " | ".join(members)
        return self.named(field.name, f"{own} except {excepted}", prefix + own) if members else own

    def _members(self, field: DraftField, values: Iterable[str]) -> list[str]:
        if field.numeric:
            return _sorted(values)
        spellings = self._spellings[field.name]
        spelled = (str(string(text)) for value in _sorted(values) for text in spellings[value])
        return list(dict.fromkeys(spelled))


def _sorted(values: Iterable[str]) -> list[str]:
    return sorted(values, key=lambda value: (amount(value) or 0, value))


def _range(guard: Guard) -> str:
    """A guard's range, with decimal points so that it holds fractions too."""
    ends = ("" if end is None else end if "." in end else f"{end}.0" for end in guard.bounds or ())
    return "..".join(ends)
