"""The votes of failed rows for the edits that would mend them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.grammar.terms import nonterminals
from pcru_studio.engine.grammar.values import Value, number
from pcru_studio.engine.treebank.diagnosis import Cause, Diagnoser, Diagnosis
from pcru_studio.engine.treebank.parse import Summary
from pcru_studio.engine.treebank.treebanker import Treebanker
from .alternatives import Alternative, Proposal, Proposer
from .holes import find_holes, windows
from .typos import Typo, TypoFinder
from .widening import Widening, widenings

CandidateEdit = Alternative | Widening

_MARGIN = 8.0  # nats behind a row's likeliest edit at which another counts for nothing
_MOST_HOLES = 60
_WIDER, _ONLY_WIDER = 0.4, 1.5  # a row's vote for a wider type, with and without other edits
_UNPROVEN = 0.3  # for a left side that is more general than the rows show


class Votes:
    """Each row votes for its likeliest edit with 1, and for the others with less."""

    def __init__(self, treebanker: Treebanker, summaries: Sequence[Summary], raw: bool) -> None:
        self._treebanker, self._raw = treebanker, raw
        self._weights = [1.0] * len(treebanker.grammar.rules)
        for summary in summaries:
            for rule, count in summary.counts.items() if summary.status == "full" else ():
                self._weights[rule] += count
        texts = {summary.words for summary in summaries}
        self._diagnoser, self._proposer = Diagnoser(treebanker), Proposer(treebanker)
        self._typo_finder = TypoFinder(
            self._diagnoser, Counter(w for t in texts for w in set(t.split()))
        )
        self._votes: defaultdict[CandidateEdit, dict[int, float]] = defaultdict(dict)
        self._merged: defaultdict[CandidateEdit, set[tuple[int, Value, int]]] = defaultdict(set)
        self.values: defaultdict[Widening, dict[Value, None]] = defaultdict(dict)
        self._causes: dict[int, Cause] = {}
        self.typos: dict[int, Typo] = {}

    def add_row(self, number: int, row: Row) -> None:
        with suppress(PcruError):  # a row that is past a limit has no vote
            diagnosis = self._diagnoser.diagnose(row, self._raw)
            if typo := self._typo_finder.typo(row, self._raw, diagnosis):
                self.typos[number] = typo
                return
            proposals = self._proposals(row, diagnosis)
            least = min((proposal.cost for proposal in proposals), default=0)
            for alternative, cost, ignores, merged in proposals:
                if (vote := 1 - (cost - least) / _MARGIN) > 0:
                    # If other rules keep these words for other arguments, the arguments matter.
                    vote *= _UNPROVEN if ignores and diagnosis.misses else 1
                    votes = self._votes[alternative]
                    votes[number] = max(votes.get(number, 0), vote)
                    self._merged[alternative].update(merged)
            for widening, value in widenings(self._treebanker.grammar, diagnosis):
                self._votes[widening][number] = _WIDER if proposals else _ONLY_WIDER
                self.values[widening][value] = None

    def cause(self, number: int, row: Row) -> Cause:
        if number not in self._causes:
            self._causes[number] = self._diagnoser.cause(row, self._raw)
        return self._causes[number]

    def tally(self) -> dict[CandidateEdit, dict[int, float]]:
        return {
            candidate: {row: vote * self._weight(candidate) for row, vote in votes.items()}
            for candidate, votes in self._votes.items()
        }

    def _weight(self, candidate: CandidateEdit) -> float:
        """The weight of an edit's votes: less if it ignores an argument seen with few values."""
        seen = Counter((at, named) for at, _, named in self._merged.get(candidate, ()))
        return 1 if all(n > max(named / 2, 1) for (_, named), n in seen.items()) else _UNPROVEN

    def _proposals(self, row: Row, diagnosis: Diagnosis) -> list[Proposal]:
        treebanker, tokenisation = self._treebanker, diagnosis.tokenisation
        data = {key for key in tokenisation.keys if number(key)}
        if treebanker.is_bound(row, self._raw):
            calls = nonterminals(treebanker.forms.of_row(row).items)
            values = [a for call in calls for a in call.arguments if isinstance(a, Value)]
            data |= self._proposer.data(values)
        data -= self._proposer.words
        goal = treebanker.goal(row, self._raw)
        for window in windows(diagnosis.reached, len(tokenisation.keys)):
            holes = find_holes(treebanker, self._weights, goal, tokenisation.keys, window)
            holes.sort(key=lambda hole: hole.cost + hole.end - hole.start)
            proposals = (self._proposer.propose(h, tokenisation, data) for h in holes[:_MOST_HOLES])
            if found := list(chain.from_iterable(proposals)):
                return found
        return []
