"""Choosing among the edits, proving each by parsing, and applying the best."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush
from typing import TYPE_CHECKING, Literal

from pcru_studio.authoring.checks.fixes import insert
from pcru_studio.authoring.editing.changes import edited_grammar
from pcru_studio.authoring.rule_layout import WIDTH
from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.errors import Fix, InputError, PcruError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.loading import load_sources
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.syntax.statements import Document
from pcru_studio.engine.treebank.parse import Summary, searchable
from pcru_studio.engine.treebank.refresh import refresh
from pcru_studio.engine.treebank.treebanker import Treebanker
from .alternatives import Alternative
from .consequences import ConsequenceFinder
from .sentence_places import has_sentences
from .suggestion import Suggestion, Suggestions
from .typos import Typo
from .votes import CandidateEdit, Votes
from .widening import widen

if TYPE_CHECKING:
    from pcru_studio.authoring.drafting.again import Redraft

MOST_SUGGESTIONS = 30
MOST_VOTERS = 400  # failed rows that propose edits. Every failed row counts in an edit's gain
_MOSTLY = 0.7
_TRIED = 3  # edits that are proved for each one that is applied


def suggest(
    grammar: Grammar,
    rows: Sequence[Row],
    summaries: Sequence[Summary],
    *,
    raw: bool = False,
    field: str = "",
    progress: Progress = no_progress,
    most: int = MOST_SUGGESTIONS,
) -> Suggestions:
    """The best small edits and whole sentences, each with what it does to the outputs.

    With a field, only its sentences.
    """
    stages = Stages(progress, 2)
    found = _best(grammar, rows, summaries, raw, field, stages.next(), most)
    finder, report, edits = ConsequenceFinder(grammar, rows, summaries), stages.next(), []
    for done, edit in enumerate(found.edits):
        report(done, len(found.edits))
        edits.append(finder.added_to(edit))
    return replace(found, edits=tuple(edits))


def _best(
    grammar: Grammar,
    rows: Sequence[Row],
    summaries: Sequence[Summary],
    raw: bool,
    field: str,
    progress: Progress,
    most: int,
) -> Suggestions:
    stages, failed = Stages(progress, 3), sum(each.status != "full" for each in summaries)
    redraft = None if raw else _redraft(grammar, rows, stages.next(), required=bool(field))
    if redraft is None:
        if field:
            raise InputError(
                "Sentences are suggested for a grammar with a say line, and rows with data."
            )
        return _small_edits(grammar, rows, summaries, raw, progress, most)
    from .sentences import SentenceSuggester  # numpy is slow to import

    suggester = SentenceSuggester(grammar, redraft, rows, summaries)
    edits = suggester.suggestions(field, most, stages.next())
    small = Suggestions((), {}, failed)
    # Where most rows fail, it is sentences that are lacking, and a phrase would mend one by luck.
    if not field and not (edits and failed > _MOSTLY * len(rows)):
        small = _small_edits(grammar, rows, summaries, raw, stages.next(), most)
    # A sentence has been checked against its data, so it goes before a phrase for the same rows.
    mended = {row for each in edits for row in each.rows}
    edits += (each for each in small.edits if not mended.issuperset(each.rows))
    edits.sort(key=lambda each: -len(each.rows))
    fields = tuple(name for name in redraft.analysis.fields if name != redraft.analysis.act)
    return Suggestions(tuple(edits[:most]), small.typos, failed, fields)


def _redraft(
    grammar: Grammar, rows: Sequence[Row], progress: Progress, *, required: bool
) -> "Redraft | None":
    """What drafting makes of the rows, if it can, and the grammar has sentences."""
    if not has_sentences(grammar):
        return None
    from pcru_studio.authoring.drafting.again import Redraft  # numpy is slow to import

    columns, has_inputs = tuple(rows[0].columns) if rows else (), any(row.input for row in rows)
    try:
        corpus = Corpus(tuple(rows), columns, input_column="input" if has_inputs else None)
        return Redraft(grammar, corpus, progress)
    except PcruError:
        if required:
            raise
        return None


def _small_edits(
    grammar: Grammar,
    rows: Sequence[Row],
    summaries: Sequence[Summary],
    raw: bool,
    progress: Progress,
    most: int,
) -> Suggestions:
    """The best alternatives and wider types, except any whose rows a better one mends."""
    treebanker, stages = Treebanker(grammar), Stages(progress, 2)
    groups = defaultdict(list)
    for number, (row, summary) in enumerate(zip(rows, summaries, strict=True)):
        if summary.status != "full" and not summary.problem:
            groups[treebanker.identity(row, raw)].append(number)
    alike = {numbers[0]: numbers for numbers in groups.values()}
    firsts, size = list(alike), min(len(alike), MOST_VOTERS)
    votes, report = Votes(treebanker, summaries, raw), stages.next()
    for done in range(size):
        report(done, size)
        number = firsts[done * len(firsts) // size]
        votes.add_row(number, rows[number])

    document, report = load_sources(grammar.files).document, stages.next()
    queue = _CandidateQueue(votes.tally(), {first: len(own) for first, own in alike.items()})
    found: list[Suggestion] = []
    for tried in range(2 * most):
        report(max(len(found), tried // 2), most)
        if len(found) == most or (candidate := queue.pop()) is None:
            break
        rule, fix = _edit(grammar, document, candidate, votes)
        if (edited := edited_grammar(grammar, fix)) is None:
            continue
        words = candidate.phrases if isinstance(candidate, Alternative) else ()
        possible = (n for n in firsts if all(searchable([w]) in summaries[n].words for w in words))
        parser = Treebanker(edited)
        gained = [number for number in possible if parser.derives(rows[number], raw=raw)]
        if queue.mark_mended(gained):
            numbers = tuple(sorted(number for first in gained for number in alike[first]))
            sample = gained[:MOST_VOTERS]
            doubtful = sum(len(alike[n]) for n in sample if votes.cause(n, rows[n]) == "data")
            kind: Literal["rule", "type"] = "rule" if isinstance(candidate, Alternative) else "type"
            found.append(Suggestion(rule, kind, fix, numbers, doubtful))

    typos: defaultdict[Typo, tuple[int, ...]] = defaultdict(tuple)
    for first, typo in votes.typos.items():
        typos[typo] += tuple(alike[first])
    found.sort(key=lambda suggestion: -len(suggestion.rows))
    return Suggestions(tuple(found), dict(typos), sum(s.status != "full" for s in summaries))


def apply_best(
    grammar: Grammar,
    rows: Sequence[Row],
    summaries: Sequence[Summary],
    count: int,
    *,
    raw: bool = False,
    field: str = "",
    progress: Progress = no_progress,
) -> tuple[Grammar, list[Suggestion]]:
    """Make up to `count` edits, one after another.

    A row with two faults may suggest nothing until one is mended, so each edit is chosen afresh.
    """
    applied: list[Suggestion] = []
    while len(applied) < count:
        progress(len(applied), count)
        if not (
            found := suggest(grammar, rows, summaries, raw=raw, field=field, most=_TRIED).edits
        ):
            break
        edited = edited_grammar(grammar, found[0].fix)
        assert edited, "it was proved on this grammar"
        summaries = refresh(Treebanker(edited), grammar, rows, summaries, raw=raw)
        grammar = edited
        applied.append(found[0])
    return grammar, applied


class _CandidateQueue:
    """Gives the candidate with the most votes from rows that are not mended yet."""

    def __init__(self, votes: Mapping[CandidateEdit, Mapping[int, float]], sizes: dict[int, int]):
        self._votes, self._open = list(votes.items()), sizes
        self._queue = [(-self._score(at), at) for at in range(len(self._votes))]
        heapify(self._queue)

    def pop(self) -> CandidateEdit | None:
        while self._queue:
            before, at = heappop(self._queue)
            if (now := self._score(at)) == -before and now:
                return self._votes[at][0]
            if now:
                heappush(self._queue, (-now, at))
        return None

    def mark_mended(self, rows: Sequence[int]) -> bool:
        """Mark rows as mended, and say whether any was not already."""
        return sum(self._open.pop(row, 0) for row in rows) > 0

    def _score(self, at: int) -> float:
        return sum(vote * self._open.get(row, 0) for row, vote in self._votes[at][1].items())


def _edit(
    grammar: Grammar, document: Document, candidate: CandidateEdit, votes: Votes
) -> tuple[str, Fix]:
    if not isinstance(candidate, Alternative):
        members, edits = widen(document, candidate.type, votes.values[candidate])
        rule = f"type {candidate.type} = {members}"
        return rule, Fix(f"Widen {rule}", tuple(edits))
    statement = document.origins[candidate.beside].statement
    line, node = list(statement.parts())[-1]
    source = document.sources[line.file].split("\n")[line.number - 1]
    offset, text = len(source), f"\n{candidate.rule}"
    if candidate.left == grammar.rules[candidate.beside].left_text:
        if len(source) + len(candidate.right) + 3 <= WIDTH:
            offset, text = node.end, f" | {candidate.right}"
        else:
            indent = max(source.rfind("-> ", 0, node.start) + 1, len(source) - len(source.lstrip()))
            text = f"\n{' ' * (indent or 2)}| {candidate.right}"
    return candidate.rule, Fix(f"Add {candidate.rule}", (insert(line, offset, text),))
