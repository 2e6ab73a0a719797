"""The project's named models. One is on show; the others are trained when they are asked for."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import count
from typing import Any

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.systems.registry import uses_rules
from pcru_studio.evaluation.scores.compared_systems import departures
from pcru_studio.project.project_file import ModelEntry
from pcru_studio.workspace.jobs import training
from pcru_studio.workspace.runtime.results import Result
from pcru_studio.workspace.session import Feature, Session

LONGEST_NAME = 80


class Models(Feature):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._results: dict[str, Result[training.Trained]] = {}
        self._wanted: dict[object, Collection[str]] = {}

    @property
    def current(self) -> str:
        """The model that `session.model` holds."""
        return self.session.files.settings.name

    @property
    def entries(self) -> dict[str, ModelEntry]:
        """By name, in an order that switching leaves alone."""
        files = self.session.files
        entries = sorted((files.settings, *files.other_models), key=lambda e: e.name.casefold())
        return {entry.name: entry for entry in entries}

    @property
    def names(self) -> list[str]:
        return list(self.entries)

    def switch(self, name: str) -> None:
        """Put a model on show, with its corpus."""
        if name != self.current:
            self._arrange(self.entries.values(), name)

    def add(self, name: str, **settings: Any) -> None:
        """Add a model that is trained as the current one is, but for `settings`, and show it."""
        entry = replace(self.session.files.settings, name=self.checked(name), path=None, **settings)
        self._arrange([*self.entries.values(), entry], entry.name)

    def add_styles(self, column: str, values: Iterable[str]) -> list[str]:
        """Give each of a column's values a model, unless it has one. Returns their names."""
        files, names = self.session.files, []
        for value in values:
            wanted = replace(files.settings, where=(f"{column}={value}",), path=None)
            same = (
                n
                for n, e in self.entries.items()
                if replace(e, path=None, name=wanted.name) == wanted
            )
            if (name := next(same, None)) is None:
                name = self.free_name(value or f"no {column}")
                files.other_models += (replace(wanted, name=name),)
            names.append(name)
        self.session.refresh()
        return names

    def rename(self, name: str) -> None:
        if " ".join(name.split()) != self.current:
            self.session.configure(name=self.checked(name))

    def remove(self) -> None:
        """Remove the current model, unless it is the last."""
        if others := self.session.files.other_models:
            self._arrange(others, others[0].name)

    def checked(self, name: str) -> str:
        """A new name as it would be kept. Raises `InputError` if it will not do."""
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise InputError(f"A model's name has from 1 to {LONGEST_NAME} characters.")
        if name in self.entries:
            raise InputError(f"The project has a model called {name} already.")
        return name

    def free_name(self, wish: str) -> str:
        wish = " ".join(wish.split())[: LONGEST_NAME - 4]
        names = (f"{wish} {number}" if number > 1 else wish for number in count(1))
        return next(name for name in names if name not in self.entries)

    def want(self, user: object, names: Collection[str]) -> None:
        """Keep these models trained for a user, such as a page, until it wants others or none."""
        if set(names) != self._wanted.get(user, set()):
            self._wanted[user] = set(names)
            self.session.refresh()

    def result(self, name: str) -> Result[training.Trained]:
        """A model's training, which starts only once the model is on show or wanted."""
        if name == self.current:
            return self.session.model
        if name not in self._results:
            self._results[name] = self.session.add(f"Training {name}", self.session.long_jobs)
        return self._results[name]

    def refresh(self) -> None:
        session = self.session
        others = {entry.name: entry for entry in session.files.other_models}
        wanted = {name for names in self._wanted.values() for name in names if name in others}
        for name, result in list(self._results.items()):
            if name not in wanted:
                result.outdate()
            if name not in others:
                session.drop(self._results.pop(name))
        for name in sorted(wanted):
            self.train(others[name], self.result(name))

    def reset(self) -> None:
        self._wanted.clear()

    def train(self, entry: ModelEntry, result: Result[training.Trained]) -> None:
        """Keep a result in step with any way of training, named or not."""
        session, corpus = self.session, self.session.files.project.corpus_of(entry)
        if session.grammar is None or corpus is None:
            return
        files = session.grammar.files
        table, coverage = session.corpus.value, session.coverage.value
        shown = corpus == session.files.corpus
        stamp = (files.digest, entry, corpus, table.digest if shown and table else None)
        if not shown or entry.raw != session.files.settings.raw:
            result.want(stamp, training.train_from_file, files, corpus, entry)
        elif session.coverage.current:
            result.want(stamp, training.train, files, table, coverage, entry)
        else:
            result.outdate()

    def _arrange(self, entries: Iterable[ModelEntry], shown: str) -> None:
        session, files = self.session, self.session.files
        by_name, before = {entry.name: entry for entry in entries}, files.corpus
        corpus = files.project.corpus_of(by_name[shown])
        files.settings = replace(by_name.pop(shown), corpus=corpus.path if corpus else None)
        files.other_models = tuple(by_name.values())
        if corpus and corpus != before:
            session.use_corpus(corpus)
        if session.trains_itself:
            session.refresh()
        else:
            session.train()


def describe(entry: ModelEntry) -> str:
    """What sets a model apart from the paper's method on the whole corpus, if anything does."""
    method = entry.system
    if uses_rules(method):
        try:
            method = departures(entry.method)
        except InputError:  # training says what is wrong
            method = ""
    return "; ".join(filter(None, (describe_subset(entry.where), method)))


def describe_subset(where: Iterable[str]) -> str:
    columns = defaultdict(list)
    for name, _, value in (condition.partition("=") for condition in where):
        columns[name].append(value or "(empty)")
    return " and ".join(f"{name} = {' or '.join(values)}" for name, values in columns.items())
