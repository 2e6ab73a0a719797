"""The placeholders that a suggested rule may have in place of a row's values."""

from contextlib import suppress
from functools import cached_property, lru_cache

from pcru_studio.authoring.editing.data_samples import rule_syntax
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expressions.data import as_text
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar.expression import FieldName
from pcru_studio.engine.grammar.terms import Computed, Terminal, flattened
from pcru_studio.engine.records.readers import SEQUENCE_FIELDS
from pcru_studio.engine.treebank.treebanker import Treebanker

_Printed = list[tuple[Computed, tuple[str, ...]]]


class FieldPlaceholders:
    def __init__(self, treebanker: Treebanker) -> None:
        self._treebanker = treebanker
        self.printed = lru_cache(maxsize=64)(self._printed)

    def _printed(self, scope: RecordScope) -> _Printed:
        """Those that the rules have already, and then each field, with their tokens."""
        treebanker, found = self._treebanker, _Printed()
        names = (rule_syntax(n, scope.cells) for n in scope.cells if n not in SEQUENCE_FIELDS)
        fields = (Computed.of(FieldName(name.strip("`"), name[0] == "`")) for name in names)
        for computed in dict.fromkeys([*self._written, *fields]):
            with suppress(PcruError):
                datum = treebanker.matcher.use.evaluator.value(computed.expression, scope)
                if keys := treebanker.vocabulary.keys(as_text(datum, treebanker.grammar.language)):
                    found.append((computed, keys))
        return found

    @cached_property
    def _written(self) -> list[Computed]:
        items = (item for rule in self._treebanker.grammar.rules for item in flattened(rule.right))
        used = (v for item in items if isinstance(item, Terminal) for v in item.variables())
        return [each for each in used if isinstance(each, Computed) and not each.reads]
