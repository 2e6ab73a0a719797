"""The two named models that the Training panel sets side by side."""

from pcru_studio.engine.systems.registry import uses_rules
from pcru_studio.evaluation.styles import MOST_STYLES
from pcru_studio.project.open_files import corpus_title
from .jobs import styles as jobs
from .models import Models
from .runtime.results import Result
from .session import Feature, Session


class StylesState(Feature):
    """Compares two models, when the Styles page is on show. Leaving it keeps the work."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._models = session.feature(Models)
        self._chosen: list[str] = []
        self.watched = False
        self.result: Result[jobs.Compared] = session.add_result(
            "Comparing styles", session.pools.experiments
        )

    @property
    def names(self) -> list[str]:
        """The models that choose among the grammar's rules."""
        entries = self._models.entries
        return [name for name, entry in entries.items() if uses_rules(entry.system)]

    @property
    def pair(self) -> list[str]:
        """The chosen models while they exist, and else the first. There may be fewer than two."""
        names = self.names
        return [name for name in dict.fromkeys((*self._chosen, *names)) if name in names][:2]

    @property
    def columns(self) -> list[str]:
        """The columns that could tell writers apart, the one with the fewest values first."""
        table = self.session.corpus.value
        sizes = {name: len(values) for name, values in table.subsets.items()} if table else {}
        found = (name for name, size in sizes.items() if table and 1 < size <= len(table) / 2)
        return sorted(found, key=sizes.__getitem__)

    def add_styles(self, column: str) -> None:
        """Give each of a column's commonest values a model, and compare the first two."""
        if table := self.session.corpus.value:
            values = list(table.subsets[column])[:MOST_STYLES]
            self.compare(self._models.add_styles(column, values)[:2])

    def choose(self, side: int, name: str) -> None:
        """Put a model on one side. Choosing the other side's model swaps the two."""
        pair = self.pair
        if name in pair:
            pair[pair.index(name)] = pair[side]
        pair[side] = name
        self.compare(pair)

    def compare(self, names: list[str]) -> None:
        self._chosen = names
        self.session.refresh()

    def watch(self, on: bool) -> None:
        if on != self.watched:
            self.watched = on
            self.session.refresh()

    def reset(self) -> None:
        self._chosen = []

    def refresh(self) -> None:
        session, grammar, table = self.session, self.session.grammar, self.session.corpus.value
        if not (grammar and table):
            self.result.mark_stale()
            return
        entries = map(self._models.entries.__getitem__, self.pair)
        project = session.files.project
        models = [(entry, corpus) for entry in entries if (corpus := project.corpus_of(entry))]
        if len(models) < 2:
            self.result.clear()
            return
        subject = ", ".join(dict.fromkeys(corpus_title(corpus) for _, corpus in models))
        methods = [(entry.name, entry.where, entry.raw, entry.estimator, c) for entry, c in models]
        stamp = grammar.rules_digest, table.digest, tuple(methods)
        if self.watched:
            self.result.want(stamp, jobs.compare, grammar.files, models, subject)
        else:
            self.result.keep(stamp)
