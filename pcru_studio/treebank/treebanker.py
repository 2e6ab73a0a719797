"""Multi-treebanking: every derivation of every row."""

from collections.abc import Sequence

from pcru_studio.corpus.rows import Row
from pcru_studio.corpus.tokens import Token, match_key, tokenise
from pcru_studio.errors import CycleError, InputError, LimitError, PcruError
from pcru_studio.expansion.expander import cycle_message
from pcru_studio.expansion.forms import FormReader
from pcru_studio.expansion.matching import Matcher, form_pattern
from pcru_studio.forest.count import inside_counts
from pcru_studio.forest.cycles import idle_cycle
from pcru_studio.forest.distinct import distinct
from pcru_studio.forest.packed import Forest
from pcru_studio.grammar.base_generator import Grammar
from pcru_studio.grammar.value_set import EVERYTHING
from pcru_studio.progress import Progress, unwatched
from pcru_studio.treebank.automaton import Automaton
from pcru_studio.treebank.chart import Chart
from pcru_studio.treebank.corners import Corners
from pcru_studio.treebank.goals import Goal, Unbound
from pcru_studio.treebank.lexicon import Lexicon
from pcru_studio.treebank.parse import Parse, Summary
from pcru_studio.treebank.partial import maximal_covers

MAX_TOKENS = 2_500
_MAX_SHARED = 200_000  # states and goals, past which the automaton starts afresh


class Treebanker:
    """Parses rows with one grammar, and gets quicker as they share their symbols."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.forms = FormReader(grammar)
        self._matcher = Matcher(grammar)
        self._lexicon = Lexicon(grammar)
        self._corners = Corners(grammar, self._lexicon)
        self._start_afresh()

    def parse(self, row: Row, *, raw: bool = False) -> Parse:
        """Against the row's input or, if it has none or with `raw`, from `start`.

        A row that cannot be parsed at all has the status "none" and says why in `problem`.
        """
        tokens = tokenise(row.text[: MAX_TOKENS * 100])
        try:
            if not tokens:
                raise InputError("The row has no text.")
            if len(tokens) > MAX_TOKENS or len(row.text) > MAX_TOKENS * 100:
                raise LimitError(f"The text is over the limit of {MAX_TOKENS:,} tokens.")
            if len(self._automaton) > _MAX_SHARED:
                self._start_afresh()
            if raw or not self.forms.has_input(row):
                goal = self._start
            else:
                goal = self._automaton.goals.of_form(form_pattern(self.forms.of_row(row).items))
            return self._parse(row.text, tokens, goal)
        except PcruError as error:
            return Parse("none", tokens[:MAX_TOKENS], problem=str(error))

    def summaries(
        self, rows: Sequence[Row], *, raw: bool = False, progress: Progress = unwatched
    ) -> list[Summary]:
        """A summary for each row. Rows that say the same thing are parsed once."""
        known: dict[object, Summary] = {}
        summaries = []
        for done, row in enumerate(rows):
            progress(done, len(rows))
            key = row.text if raw else (row.text, row.input or tuple(row.columns.items()))
            if key not in known:
                known[key] = self.parse(row, raw=raw).summary()
            summaries.append(known[key])
        progress(len(rows), len(rows))
        return summaries

    def _start_afresh(self) -> None:
        self._automaton = Automaton(self._matcher, self._lexicon, self._corners)
        self._start = self._automaton.goals.of_form(form_pattern(self.grammar.start))

    def _parse(self, text: str, tokens: list[Token], goal: Goal) -> Parse:
        parse = self._full(tokens, goal)
        # What looks like a minus sign may be a badly spaced hyphen, as in "16 -20".
        if parse is None and len(unsigned := tokenise(text, signs=False)) > len(tokens):
            parse = self._full(unsigned, goal)
        return parse or self._partial(tokens, goal)

    def _chart(self, tokens: list[Token], goals: Sequence[Goal], *, anywhere: bool) -> Chart:
        keys = [match_key(token.text, self._lexicon.a_an) for token in tokens]
        return Chart(self._automaton, keys, goals, anywhere=anywhere)

    def _full(self, tokens: list[Token], goal: Goal) -> Parse | None:
        chart = self._chart(tokens, [goal], anywhere=False)
        if len(chart.found) <= len(tokens):
            return None
        root = chart.found[-1].get((self._automaton.answer(goal, ()), 0))
        if root is None:
            return None
        forest = Forest(chart.edges, root)
        _refuse_cycles(forest, chart)
        return Parse("full", tokens, len(tokens), "", forest, inside_counts(forest), chart.uses)

    def _partial(self, tokens: list[Token], goal: Goal) -> Parse:
        goals, grammar = self._automaton.goals, self.grammar
        if goal is self._start:
            anything = (Unbound(EVERYTHING, reported=False),)
            seeds = [goals.goal(name, anything * grammar.arity(name)) for name in grammar.relations]
        else:
            seeds = goals.below(goal)
        chart = self._chart(tokens, seeds, anywhere=True)
        forest, covered = maximal_covers(chart)
        if not covered:
            return Parse("none", tokens)
        _refuse_cycles(forest, chart)
        uses = chart.uses
        forest = distinct(forest, lambda x: x if x < 0 else (uses[x][0], *uses[x][2:]))
        return Parse("partial", tokens, covered, "", forest, inside_counts(forest), uses)


def coverage(summaries: Sequence[Summary]) -> float:
    """The share of rows that have a full derivation."""
    return sum(row.status == "full" for row in summaries) / len(summaries) if summaries else 0.0


def _refuse_cycles(forest: Forest, chart: Chart) -> None:
    # A loop stays within one stretch of tokens, so none of its edges adds a word.
    if labels := idle_cycle(forest):
        raise CycleError(cycle_message([str(chart.uses[x][1]) for x in labels if x >= 0]))
