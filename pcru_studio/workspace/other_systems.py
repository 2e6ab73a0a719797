"""Other systems, trained on the same rows, whose texts are shown beside the modes' texts."""

from dataclasses import replace

from pcru_studio.engine.systems.registry import other_systems_for
from .jobs import generation, training
from .runtime.results import Result
from .session import Feature, Session

_ModelAndTexts = tuple[Result[training.Trained], Result[generation.Outputs]]


class OtherSystems(Feature):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.shown: list[str] = []
        self._results: dict[str, _ModelAndTexts] = {}

    @property
    def offered(self) -> list[str]:
        session = self.session
        if session.grammar is None or not session.has_texts:
            return []
        own = session.files.settings.system
        return [name for name in other_systems_for(session.grammar.reader) if name != own]

    def show(self, name: str, on: bool) -> None:
        self.shown = [each for each in self.offered if (on if each == name else each in self.shown)]
        self.session.refresh()

    def outputs(self) -> list[generation.Output]:
        return [self._output(name) for name in self.offered if name in self.shown]

    def refresh(self) -> None:
        session, wanted = self.session, set(self.shown).intersection(self.offered)
        grammar, table, coverage = session.grammar, session.corpus.value, session.coverage.value
        for name in self._results.keys() - wanted:
            for result in self._results[name]:
                result.mark_stale()
        if not (grammar and table and session.coverage.current):
            return
        for name in wanted:
            model, texts = self._results_of(name)
            entry = replace(session.files.settings, system=name)
            stamp = grammar.input_digest, table.digest, entry.where
            model.want(stamp, training.train, grammar.files, table, coverage, entry)
            if trained := model.current_value:
                arguments = grammar.files, trained.file, session.request
                texts.want((stamp, session.request.stamp), generation.generate, *arguments)

    def reset(self) -> None:
        self.shown = []

    def _results_of(self, name: str) -> _ModelAndTexts:
        if name not in self._results:
            add, session = self.session.add_result, self.session
            made = (
                add(f"Training {name}", session.pools.experiments),
                add("Generating", session.short_jobs),
            )
            self._results[name] = made
        return self._results[name]

    def _output(self, name: str) -> generation.Output:
        model, texts = self._results_of(name)
        if model.current and (outputs := texts.current_value):
            found = outputs.of(name)
            return replace(found, problem=found.problem or outputs.problem)
        waiting = "Cancelled." if model.halted else "Generating…" if model.current else "Training…"
        return generation.Output(name, problem=model.error or texts.error or waiting)
