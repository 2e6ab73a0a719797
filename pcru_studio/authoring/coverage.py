"""Where a grammar covers a corpus and where it does not: by column, length, ambiguity and cause."""

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.progress import Progress, no_progress
from pcru_studio.engine.records.fields import column_key
from pcru_studio.engine.treebank.diagnosis import CAUSES, Cause, Diagnoser
from pcru_studio.engine.treebank.parse import Summary
from pcru_studio.engine.treebank.treebanker import Treebanker

_LENGTH_BANDS = 8
_AMBIGUITY = {1: "1", 2: "2", 4: "3–4", 10: "5–10", 100: "11–100", 10_000: "101–10,000"}


@dataclass(frozen=True)
class Group:
    title: str
    rows: Sequence[int]
    full: int
    partial: int

    @property
    def none(self) -> int:
        return len(self.rows) - self.full - self.partial

    @property
    def share(self) -> float:
        return self.full / len(self.rows)


def by_column(corpus: Corpus, summaries: Sequence[Summary], name: str) -> list[Group]:
    """Group by a column's values, ignoring letter case. The largest group comes first."""
    spelled = {column_key(each): each for each in corpus.columns}.get(column_key(name))
    if spelled is None:
        known = ", ".join(corpus.columns) or "none beside the inputs and texts"
        raise InputError(f"There is no column {name}. There are: {known}.")
    first: dict[str, str] = {}
    cells = (row.columns[spelled] for row in corpus.rows)
    titles = (first.setdefault(cell.casefold(), cell or "(empty)") for cell in cells)
    return sorted(_groups(enumerate(titles), summaries), key=lambda group: -len(group.rows))


def by_length(summaries: Sequence[Summary]) -> list[Group]:
    """Group by bands of tokens. The longest few rows share the last band."""
    lengths = sorted(summary.tokens for summary in summaries)
    width = max(1, ceil(lengths[len(lengths) * 98 // 100] / _LENGTH_BANDS))

    def title(tokens: int) -> str:
        band = min(max(tokens - 1, 0) // width, _LENGTH_BANDS)
        low, high = band * width + 1, (band + 1) * width
        return f"{low}+" if band == _LENGTH_BANDS else f"{low}–{high}" if width > 1 else str(low)

    ordered = sorted(enumerate(summaries), key=lambda pair: pair[1].tokens)
    return _groups(((at, title(summary.tokens)) for at, summary in ordered), summaries)


def by_ambiguity(summaries: Sequence[Summary]) -> list[Group]:
    """The covered rows, by their numbers of derivations."""
    counts = sorted((s.derivations, at) for at, s in enumerate(summaries) if s.derivations)
    tops, titles = list(_AMBIGUITY), [*_AMBIGUITY.values(), "More"]
    return _groups(((at, titles[bisect_left(tops, count)]) for count, at in counts), summaries)


def causes(
    treebanker: Treebanker,
    rows: Sequence[Row],
    summaries: Sequence[Summary],
    raw: bool,
    progress: Progress = no_progress,
) -> dict[int, Cause]:
    """The cause for each row that is not fully covered."""
    short = [at for at, summary in enumerate(summaries) if summary.status != "full"]
    diagnoser, known, found = Diagnoser(treebanker), dict[Hashable, Cause](), dict[int, Cause]()
    for at in short:
        progress(len(found), len(short))
        if (key := treebanker.identity(rows[at], raw)) not in known:
            known[key] = "input" if summaries[at].problem else diagnoser.cause(rows[at], raw)
        found[at] = known[key]
    return found


def by_cause(found: Mapping[int, Cause], summaries: Sequence[Summary]) -> list[Group]:
    titled = ((at, CAUSES[cause]) for at, cause in found.items())
    return sorted(_groups(titled, summaries), key=lambda group: -len(group.rows))


def unused_rules(grammar: Grammar, summaries: Iterable[Summary]) -> list[str]:
    used = {rule for summary in summaries for rule in summary.counts}
    return [rule.text for at, rule in enumerate(grammar.rules) if at not in used]


def _groups(titled: Iterable[tuple[int, str]], summaries: Sequence[Summary]) -> list[Group]:
    rows: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
    for at, title in titled:
        rows[title].append(at)
    tallies = {title: Counter(summaries[at].status for at in own) for title, own in rows.items()}
    return [Group(title, rows[title], n["full"], n["partial"]) for title, n in tallies.items()]
