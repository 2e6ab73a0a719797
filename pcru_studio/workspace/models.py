"""The project's named models, one of which is on show."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import Any

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.systems.registry import uses_rules
from pcru_studio.evaluation.scores.compared_systems import departures
from pcru_studio.project.project_file import ModelEntry
from .jobs import training
from .runtime.results import Result
from .session import Feature

LONGEST_NAME = 80


class Models(Feature):
    @property
    def current(self) -> str:
        """The model that `session.model` holds."""
        return self.session.files.settings.name

    @property
    def entries(self) -> dict[str, ModelEntry]:
        """Every model, sorted by name, so that switching does not reorder them."""
        files = self.session.files
        entries = sorted((files.settings, *files.other_models), key=lambda e: e.name.casefold())
        return {entry.name: entry for entry in entries}

    @property
    def names(self) -> list[str]:
        return list(self.entries)

    def switch(self, name: str) -> None:
        """Put a model on show, with its corpus."""
        if name != self.current:
            self._set_models(self.entries.values(), name)

    def add(self, name: str, **settings: Any) -> None:
        """Add a model that is trained as the current one is, but for `settings`, and show it."""
        entry = replace(
            self.session.files.settings, name=self.valid_name(name), path=None, **settings
        )
        self._set_models([*self.entries.values(), entry], entry.name)

    def add_styles(self, column: str, values: Iterable[str]) -> list[str]:
        """Give each of a column's values a model, unless it has one. Returns their names."""
        files, names = self.session.files, []
        for value in values:
            wanted = replace(files.settings, name="", where=(f"{column}={value}",), path=None)
            same = (n for n, e in self.entries.items() if replace(e, name="", path=None) == wanted)
            if (name := next(same, None)) is None:
                name = self.free_name(value or f"no {column}")
                files.other_models += (replace(wanted, name=name),)
            names.append(name)
        self.session.refresh()
        return names

    def rename(self, name: str) -> None:
        if " ".join(name.split()) != self.current:
            self.session.configure(name=self.valid_name(name))

    def remove(self) -> None:
        """Remove the current model, unless it is the last."""
        if others := self.session.files.other_models:
            self._set_models(others, others[0].name)

    def valid_name(self, name: str) -> str:
        """A new name as it would be kept. Raises `InputError` if it will not do."""
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise InputError(f"A model's name has from 1 to {LONGEST_NAME} characters.")
        if name in self.entries:
            raise InputError(f"The project has a model called {name} already.")
        return name

    def free_name(self, base: str) -> str:
        base = " ".join(base.split())[: LONGEST_NAME - 4]
        names = (f"{base} {number}" if number > 1 else base for number in count(1))
        return next(name for name in names if name not in self.entries)

    def train(self, entry: ModelEntry, result: Result[training.Trained]) -> None:
        """Ask `result` for a model trained as `entry` says, which need not be in the project."""
        session, corpus = self.session, self.session.files.project.corpus_of(entry)
        if session.grammar is None or corpus is None:
            return
        files = session.grammar.files
        table, coverage = session.corpus.value, session.coverage.value
        shown = corpus == session.files.corpus
        stamp = (
            session.grammar.rules_digest,
            entry,
            corpus,
            table.digest if shown and table else None,
        )
        if not shown or entry.raw != session.files.settings.raw:
            result.want(stamp, training.train_from_file, files, corpus, entry)
        elif session.coverage.current:
            result.want(stamp, training.train, files, table, coverage, entry)
        else:
            result.mark_stale()

    def _set_models(self, entries: Iterable[ModelEntry], shown: str) -> None:
        session, files = self.session, self.session.files
        by_name, before = {entry.name: entry for entry in entries}, files.corpus
        corpus = files.project.corpus_of(by_name[shown])
        files.settings = replace(by_name.pop(shown), corpus=corpus.path if corpus else None)
        files.other_models = tuple(by_name.values())
        if corpus and corpus != before:
            session.use_corpus(corpus)
        if session.keep_trained:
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
