"""Expanding a sentential form into its generation forest, to count or list its texts."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from pcru_studio.engine.errors import CycleError, InputError, NoRealisationError
from pcru_studio.engine.forest.count import inside_counts
from pcru_studio.engine.forest.cycles import wordless_cycle
from pcru_studio.engine.forest.distinct import distinct
from pcru_studio.engine.forest.packed import Forest
from pcru_studio.engine.forest.yields import yields
from pcru_studio.engine.garbage_collection import uncollected
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Nonterminal
from pcru_studio.engine.writing.words import text_from
from .compiled import CompiledRule, Symbol
from .data_rules import FormRule
from .failure import Failure, explain_failure, symbol_name
from .forms import Form, FormReader
from .matching import Matcher
from .preferences import Preferences
from .said_once import SaidOnce, record_parts
from .space import MAX_EDGES, Space
from .unsaid import explain_unsaid

# The space starts afresh, to bound its memory, once it holds this many steps, and several times
# what its largest input has added. So a large grammar is not grounded again for each input.
_MAX_SHARED = 12_000
_LARGEST_INPUTS = 4
_MOST_KEPT = 300_000


@dataclass(frozen=True)
class Expansion:
    """Everything that one form can expand to. Its labels are steps of the space."""

    form: Form
    space: Space
    forest: Forest
    owners: tuple[int, ...] = ()  # the record of each of the root's children, if there are records

    def count(self) -> int | None:
        """The number of derivations, or None if there is no end to them."""
        forest, space = self.forest, self.space
        if forest.loops:
            self._refuse_cycles()
            return None
        steps = (space.steps[label] for node in forest.order for label, _ in forest.edges[node])
        if any(compiled.free for _, compiled, _ in steps):
            # Bindings that differ in no rule and no word are one derivation.
            rule, words = space.rule, space.template
            forest = distinct(forest, lambda x: (rule(x), *[w and w.text for w in words(x)]))
        return inside_counts(forest)[forest.root]

    def realisations(self) -> Iterator[str]:
        """Each different text once, lazily, from the fewest terminals up."""
        self._refuse_cycles()
        seen, grammar = set(), self.space.matcher.grammar
        for words in yields(self.forest, self.space.template):
            text = text_from(words, grammar.output, grammar.language)
            if text not in seen:
                seen.add(text)
                yield text

    def cycle(self, among: Container[int] | None = None) -> list[int]:
        """The steps by which a symbol derives itself and nothing else, using rules `among`."""
        space = self.space
        return wordless_cycle(
            self.forest,
            silent=lambda label: all(w is None or w.is_silent for w in space.template(label)),
            suspect=lambda label: among is None or space.rule(label) in among,
        )

    def name(self, label: int) -> str:
        """The symbol that a step expands."""
        return symbol_name(self.space.symbols[self.space.steps[label][0]])

    def _refuse_cycles(self) -> None:
        if labels := self.cycle():
            raise CycleError(cycle_message([self.name(label) for label in labels]))


class Expander:
    """Expands the inputs of one grammar, sharing what they have in common."""

    def __init__(
        self, grammar: Grammar, max_edges: int = MAX_EDGES, *, with_preferences: bool = True
    ) -> None:
        """Without preferences, the rules that `[prefer]` and `[instead]` put aside remain."""
        self.forms = FormReader(grammar)
        self.matcher = Matcher(grammar)
        preferences = Preferences(grammar) if with_preferences else None
        self._space = Space(self.matcher, max_edges, preferences)
        self._size = self._largest = 0
        self._latest: tuple[Form, Expansion | Failure] | None = None

    def expand(self, form: Form) -> Expansion:
        found = self.attempt(form)
        if isinstance(found, Failure):
            raise NoRealisationError(found.message)
        return found

    def attempt(self, form: Form) -> Expansion | Failure:
        """Like `expand`, but a form with no realisation gives the reason as data."""
        # One input is often asked for in several modes, and narrowing shares nothing.
        if self._latest is None or self._latest[0] is not form:
            self._latest = form, self._without_last_resorts(form) or self._attempt(form)
        return self._latest[1]

    def _attempt(self, form: Form) -> Expansion | Failure:
        found = self.unnarrowed(form)
        if isinstance(found, Failure):
            return found
        return self._narrowed(found) if self.matcher.use.bit else _without_faults(found)

    @uncollected()
    def _without_last_resorts(self, form: Form) -> Expansion | None:
        """Few inputs need the outermost `otherwise` rules, which lead far. None if it does."""
        use = self.matcher.use
        if not (form.tops and use.outermost and form.stands_alone) or None in form.said:
            return None
        space = self._fresh_space()
        root = space.ground(self.matcher.of_form(form), use.outermost)
        if not (edges := space.edges[root]):
            return None
        root = SaidOnce(space, root).forest(record_parts(use, form, len(edges[0][1])))
        found = Expansion(form, space, Forest(space.edges, root), form.owners)
        return _without_faults(found) if space.edges[root] else None

    def unnarrowed(self, form: Form) -> Expansion | Failure:
        """The rules that hold for an input and can finish, whatever the `say` line asks."""
        space = self._fresh_space()
        compiled = space.matcher.of_form(form)
        root = space.ground(compiled)
        if not space.edges[root]:
            return explain_failure(space, compiled)
        return Expansion(form, space, Forest(space.edges, root), form.owners)

    def rules_for(self, symbol: Symbol) -> list[CompiledRule]:
        """The rules that apply to one symbol and can finish."""
        space = self._fresh_space()
        if symbol not in space.nodes:
            space.ground(FormRule((Nonterminal(*symbol[:2]),), [symbol[2]]))
        return [space.steps[label][1] for label, _ in space.edges[space.nodes[symbol]]]

    def _fresh_space(self) -> Space:
        size = len(self._space.steps) + len(self._space.symbols) // 4
        self._size, self._largest = size, max(self._largest, size - self._size)
        if size > max(_MAX_SHARED, min(self._largest * _LARGEST_INPUTS, _MOST_KEPT)):
            self._space = Space(self.matcher, self._space.max_edges, self._space.preferences)
            self._size = self._largest = 0
        return self._space

    @uncollected()
    def _narrowed(self, whole: Expansion) -> Expansion | Failure:
        form, space = whole.form, whole.space
        once = SaidOnce(space, whole.forest.root)
        records = record_parts(space.matcher.use, form, len(space.edges[whole.forest.root][0][1]))
        if None in form.said or not space.edges[root := once.forest(records)]:
            _without_faults(whole)
            return explain_unsaid(space, form, once, records)
        found = Expansion(form, space, Forest(space.edges, root), tuple(range(len(form.tops))))
        return _without_faults(found)


def _without_faults(expansion: Expansion) -> Expansion:
    """Raise for a bad cell that some derivation needs."""
    space, forest = expansion.space, expansion.forest
    labels = (
        (space.whole(x) for node in forest.order for x, _ in forest.edges[node])
        if space.faults
        else ()
    )
    if found := [label for label in labels if label in space.faults]:
        raise InputError(space.faults[min(found)])
    return expansion


def cycle_message(symbols: Sequence[str]) -> str:
    shown = symbols if len(symbols) <= 12 else [*symbols[:6], "...", *symbols[-3:]]
    return (
        f"{symbols[0]} can derive itself and nothing else, so it has infinitely many derivations. "
        f"The cycle is {' -> '.join([*shown, symbols[0]])}."
    )
