"""Multi-treebanking: every derivation of every row."""

import gc
import re
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from pcru_studio.engine.corpus.groups import by_input, input_key
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.corpus.tokens import Token, tokenise
from pcru_studio.engine.errors import CycleError, InputError, LimitError, PcruError
from pcru_studio.engine.expansion.expander import cycle_message
from pcru_studio.engine.expansion.forms import Form, FormReader
from pcru_studio.engine.expansion.matching import Matcher
from pcru_studio.engine.forest.count import inside_counts
from pcru_studio.engine.forest.cycles import wordless_cycle
from pcru_studio.engine.forest.distinct import distinct
from pcru_studio.engine.forest.packed import Forest
from pcru_studio.engine.garbage_collection import uncollected
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Item, Repeat, Terminal, flattened, nonterminals
from pcru_studio.engine.grammar.value_set import EVERYTHING
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.progress import Progress, no_progress
from pcru_studio.engine.writing.matched import matched_text
from .automaton import Automaton
from .chart import EarleyChart, Holes
from .goals import Goal, Unbound
from .kept import InputRules
from .left_corners import LeftCorners, starts_number
from .parse import Parse, Summary, searchable
from .partial import maximal_covers
from .retokenising import retokenise
from .vocabulary import GrammarVocabulary, needs_joins
from .word_filter import possible, tokens_of

MAX_TOKENS = 2_500
MAX_TOKENS_WITH_LISTS = 25_000  # against its data, a long list has few ways to parse
_MAX_SHARED = 80_000  # states and goals, past which the automaton starts afresh
_PLAIN_WORDS = re.compile(r"(?:[A-Za-z0-9]+ +)*")


class Tokenisation(NamedTuple):
    """One way to split a text, with what each token is matched by."""

    tokens: list[Token]
    keys: list[str]


class Treebanker:
    """Parses rows with one grammar, reusing the goals and states that they share."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.forms = FormReader(grammar)
        self.vocabulary = GrammarVocabulary(grammar)
        self.matcher = Matcher(grammar)
        items = (item for rule in grammar.rules for item in rule.right)
        has_lists = any(isinstance(item, Repeat) and item.source for item in items)
        self._most_tokens = MAX_TOKENS_WITH_LISTS if has_lists else MAX_TOKENS
        self._number_starts: set[str] = set()
        self._corners = LeftCorners(grammar, self.vocabulary, self._number_starts)
        self._start_afresh()

    @uncollected()
    def parse(self, row: Row, *, raw: bool = False) -> Parse:
        """Parse a row against its input or, if it has none or with `raw`, from `start`.

        A row that cannot be parsed at all has the status "none" and says why in `problem`.
        """
        tokenisations = self.tokenisations(row.text)
        words = "".join(searchable(keys) for _, keys in tokenisations)
        try:
            goal = self._checked_goal(row, raw, tokenisations)
            if (parse := self._any_full(row, tokenisations, goal)) is None:
                self._refuse_bad_cells(row, raw)
                parse = self._partial(tokenisations[0], goal)
        except PcruError as error:
            parse = Parse("none", tokenisations[0].tokens[:MAX_TOKENS], problem=str(error))
        return replace(parse, words=words)

    def derives(self, row: Row, *, raw: bool = False) -> bool:
        return self.count(row, raw=raw) > 0

    @uncollected()
    def count(self, row: Row, *, raw: bool = False) -> int:
        """How many full derivations a row has. Quicker than `parse` where it has none."""
        tokenisations = self.tokenisations(row.text)
        try:
            parse = self._any_full(row, tokenisations, self._checked_goal(row, raw, tokenisations))
        except PcruError:
            return 0
        return parse.trees if parse else 0

    @uncollected()
    def summaries(
        self, rows: Sequence[Row], *, raw: bool = False, progress: Progress = no_progress
    ) -> list[Summary]:
        """A summary for each row. Rows that say the same thing are parsed once."""
        known: dict[Hashable, Summary] = {}
        for done, row in enumerate(inputs_together(rows)):
            progress(done, len(rows))
            if (key := self.identity(row, raw)) not in known:
                known[key] = self.parse(row, raw=raw).summary()
        progress(len(rows), len(rows))
        return [known[self.identity(row, raw)] for row in rows]

    def identity(self, row: Row, raw: bool) -> Hashable:
        """A key that is equal for rows that must parse alike."""
        if not self.is_bound(row, raw):
            return row.text
        return row.text, row.input, input_key(row, self.grammar.input)

    def is_bound(self, row: Row, raw: bool) -> bool:
        """Whether a row is parsed against its input, and not from `start`."""
        return not raw and self.forms.has_input(row)

    def goal(self, row: Row, raw: bool) -> Goal:
        """What a row is parsed as."""
        return self.goal_of(self.forms.of_row(row) if self.is_bound(row, raw) else None)

    def goal_of(self, form: Form | None) -> Goal:
        """The goal of an input or, with none, of `start`."""
        self._make_room()
        if form is None:
            return self._start
        self._expect_numbers(form.items)
        return self.goals.of_form(form)

    def assume(self, form: Form, rules: InputRules) -> None:
        """Take it as known which rules apply to an input that is about to be parsed."""
        self._make_room()
        self.goals.otherwise.note(form)
        self.goals.otherwise.assume(form, rules)

    def unbound(self, relation: str) -> Goal:
        """The goal of a relation with any arguments."""
        anything = (Unbound(EVERYTHING, reported=False),)
        return self.goals.goal(relation, anything * self.grammar.arity(relation))

    def tokenisations(self, text: str) -> list[Tokenisation]:
        """A text's tokenisations: two if a minus sign may be a hyphen, as in "16 -20"."""
        text = text[: self._most_tokens * 100]
        shown, offsets = matched_text(text, self.vocabulary.markup)
        ways = [tokenise(shown)]
        if any(len(token.text) > 1 and token.text[0] in "-−" for token in ways[0]):
            ways.append(tokenise(shown, signs=False))
        found = [self._tokenisation(self.vocabulary.joined(way), offsets) for way in ways]
        if self.vocabulary.markup == "html" and shown != text:  # a plain text may quote a tag
            found.append(self._tokenisation(self.vocabulary.joined(tokenise(text)), None))
        return found

    def chart(
        self,
        keys: Sequence[str],
        goals: Sequence[Goal],
        *,
        anywhere: bool = False,
        holes: Holes | None = None,
    ) -> EarleyChart:
        return EarleyChart(self._automaton, keys, goals, anywhere=anywhere, holes=holes)

    def _make_room(self) -> None:
        if len(self._automaton) > _MAX_SHARED:
            self._start_afresh()
            gc.collect(0)  # the old automaton is full of cycles, and the collector may be off

    def _start_afresh(self) -> None:
        self._automaton = Automaton(self.matcher, self.vocabulary, self._corners)
        self.goals = self._automaton.goals
        self._start = self.goals.of_form(Form(self.grammar.start), has_data=False)
        self._unbound: list[Goal] = []
        self._with_joins: Automaton | None = None

    def _expect_numbers(self, items: Sequence[Item]) -> None:
        """Note new tokens that begin a number, such as $, and drop the caches that they outdate."""
        values = (a for item in nonterminals(items) for a in item.arguments if isinstance(a, Value))
        odd = (v.text for v in values if not (isinstance(v.key, str) or v.text[0].isdecimal()))
        firsts = {key for text in odd for key in self.vocabulary.keys(text)[:1]}
        if new := {key for key in firsts - self._number_starts if not starts_number(key)}:
            self._number_starts |= new
            self._corners.viable.cache_clear()
            self._start_afresh()

    def _tokenisation(self, tokens: list[Token], offsets: Sequence[int] | None) -> Tokenisation:
        """`offsets` lead back from the text without its markup."""
        keys = [self.vocabulary.key(token.text) for token in tokens]
        if offsets is not None and not isinstance(offsets, range):
            ends = (offsets[t.end - 1] + 1 if t.start < t.end else offsets[t.end] for t in tokens)
            tokens = [
                Token(offsets[t.start], end, t.text) for t, end in zip(tokens, ends, strict=True)
            ]
        return Tokenisation(tokens, keys)

    def _every_relation(self) -> list[Goal]:
        if not self._unbound:
            self._unbound = list(map(self.unbound, self.grammar.relations))
        return self._unbound

    def _checked_goal(self, row: Row, raw: bool, tokenisations: Sequence[Tokenisation]) -> Goal:
        if not tokenisations[0].tokens:
            raise InputError("The row has no text.")
        most = self._most_tokens if self.is_bound(row, raw) else MAX_TOKENS
        if len(tokenisations[0].tokens) > most or len(row.text) > most * 100:
            raise LimitError(f"The text is over the limit of {most:,} tokens.")
        return self.goal(row, raw)

    def _refuse_bad_cells(self, row: Row, raw: bool) -> None:
        if self.grammar.has_expressions and self.is_bound(row, raw):
            with suppress(LimitError):  # an input with too many texts to hold may still parse
                self.goals.otherwise.has_text(self.forms.of_row(row))

    def _any_full(
        self, row: Row, tokenisations: Sequence[Tokenisation], goal: Goal
    ) -> Parse | None:
        """The full parse by the usual tokens, or else by any others that derive."""
        if goal is not self._start and self._has_foreign_word(row, goal):
            return None
        for tokens, keys in tokenisations:
            if parse := self._full(tokens, chart := self.chart(keys, [goal]), goal):
                return parse
        if goal is not self._start and self._splits_at_spaces and not tokenisations[1:]:
            # Where the parser stops among plain words, no other tokens would take it further.
            plain = _PLAIN_WORDS.match(row.text)
            if plain and len(plain[0].split()) >= len(chart.found):
                return None
        automaton, top = self._automaton, goal
        if self._needs_joins:
            if self._with_joins is None or len(self._with_joins) > _MAX_SHARED:
                vocabulary = GrammarVocabulary(self.grammar, has_joins=True)
                corners = LeftCorners(self.grammar, vocabulary, self._number_starts)
                self._with_joins = Automaton(self.matcher, vocabulary, corners)
            automaton = self._with_joins
            form = Form(self.grammar.start) if goal is self._start else self.forms.of_row(row)
            top = automaton.goals.of_form(form, has_data=goal is not self._start)
        shown, offsets = matched_text(row.text, self.vocabulary.markup)
        if not (others := retokenise(automaton, top, shown)):
            return None
        tokens, keys = self._tokenisation(others, offsets)
        parse = self._full(tokens, self.chart(keys, [goal]), goal)
        return parse and replace(parse, retokenised=True)

    def _has_foreign_word(self, row: Row, goal: Goal) -> bool:
        """Whether the text has a plain word that no rule can write for this input."""
        if not (self._filters_words and self._splits_at_spaces):
            return False
        data, key = " ".join([row.input, *row.columns.values()]).lower(), self.vocabulary.key
        plain = {key(word) for word in row.text.split() if word.isascii() and word.isalpha()}
        # Only a word that looks foreign is worth making every goal for.
        if not (suspects := {word for word in plain - self._fixed_words if word not in data}):
            return False
        return not suspects <= tokens_of(self.goals, [goal, *self.goals.below(goal)])

    @cached_property
    def _filters_words(self) -> bool:
        """Without expressions, inputs share their goals and states, and parsing is as quick."""
        return self.grammar.has_expressions and not self.vocabulary.readings

    @cached_property
    def _fixed_words(self) -> set[str]:
        items = (item for rule in self.grammar.rules for item in flattened(rule.right))
        keys = (self.vocabulary.fixed_keys(item) for item in items if isinstance(item, Terminal))
        return set(chain.from_iterable(keys))

    @cached_property
    def _needs_joins(self) -> bool:
        return needs_joins(self.grammar)

    @cached_property
    def _splits_at_spaces(self) -> bool:
        """Whether, against an input, a plain word can be read only as the one token that it is."""
        grammar = self.grammar
        if self._needs_joins or self.vocabulary.markup or grammar.input is None:
            return False
        return not any(rule.free_variables() for rule in grammar.rules)

    def _full(self, tokens: list[Token], chart: EarleyChart, goal: Goal) -> Parse | None:
        if (forest := chart.forest(goal)) is None:
            return None
        _refuse_cycles(forest, chart)
        if self.goals.has_enumerated:
            return _each_once(Parse("full", tokens, len(tokens), uses=chart.uses), forest)
        return Parse("full", tokens, len(tokens), "", forest, inside_counts(forest), chart.uses)

    def _partial(self, tokenisation: Tokenisation, goal: Goal) -> Parse:
        tokens, keys = tokenisation
        seeds = self._every_relation() if goal is self._start else self.goals.below(goal)
        if goal is not self._start and self._filters_words:
            seeds = possible(self.goals, seeds, set(keys))
        chart = self.chart(keys, [seed for seed in seeds if not seed.hidden], anywhere=True)
        forest, covered = maximal_covers(chart)
        if not covered:
            return Parse("none", tokens)
        _refuse_cycles(forest, chart)
        return _each_once(Parse("partial", tokens, covered, uses=chart.uses), forest)


def inputs_together(rows: Iterable[Row]) -> list[Row]:
    """Order rows by input, so that an input's goals are used before the automaton is reset."""
    return list(chain.from_iterable(by_input(rows)))


def coverage(summaries: Sequence[Summary]) -> float:
    """The share of rows that have a full derivation."""
    return sum(row.status == "full" for row in summaries) / len(summaries) if summaries else 0.0


def _each_once(parse: Parse, forest: Forest) -> Parse:
    """A parse with the trees of a forest in which several goals may spell one."""
    uses, edges, is_arbitrary = parse.uses, forest.edges, False
    if any(edges[node][1:] for node in forest.order):
        labels = (uses[x] for node in forest.order for x, _ in edges[node] if x >= 0)
        met = {(rule, *span, goal.bound, goal.scope) for rule, goal, *span in labels if rule >= 0}
        is_arbitrary = len(met) > len({each[:3] for each in met})
        forest = distinct(forest, lambda x: x if x < 0 else (uses[x][0], *uses[x][2:]))
    return replace(parse, forest=forest, inside=inside_counts(forest), is_arbitrary=is_arbitrary)


def _refuse_cycles(forest: Forest, chart: EarleyChart) -> None:
    # A loop stays within one stretch of tokens, so none of its edges adds a word.
    if labels := wordless_cycle(forest):
        raise CycleError(cycle_message([str(chart.uses[x][1]) for x in labels if x >= 0]))
