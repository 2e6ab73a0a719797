"""A correction that is being made: the rules that it comes to, and the texts that they change."""

from dataclasses import replace

from pcru_studio.authoring.corrections.correction import Correction
from pcru_studio.authoring.corrections.effect import Effect
from .jobs import corrections
from .jobs.corrections import ChosenWords, CorrectionKind, CorrectionProposal, Learning
from .jobs.outputs import TextWriter
from .outputs import OutputsState
from .runtime.results import Result
from .session import Feature, Session


class CorrectionState(Feature):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._outputs = session.feature(OutputsState)
        self.proposal: Result[CorrectionProposal] = session.add_result(
            "Making the rule", session.short_jobs
        )
        self.effect: Result[Effect] = session.add_result(
            "Trying the edit", session.pools.experiments
        )
        # By the counts as they are. It comes sooner, and retraining seldom changes more.
        self.first_effect: Result[Effect] = session.add_result(
            "Trying the edit", session.pools.experiments
        )
        self.reset()

    def reset(self) -> None:
        self._asked: tuple[ChosenWords, CorrectionKind] | None = None
        self._typed: tuple[str | None, str] = None, ""
        self.way = 0  # among the proposal's corrections
        self.proposal.clear()
        self.effect.clear()
        self.first_effect.clear()

    def begin(self, chosen: ChosenWords, kind: CorrectionKind) -> None:
        self.reset()
        self._asked = chosen, kind
        self.session.refresh()

    def end(self) -> None:
        self.reset()
        self.session.refresh()

    def change(self, sentence: str | None, condition: str, way: int = 0) -> None:
        self._typed, self.way = (sentence, condition), way
        self.session.refresh()

    @property
    def correction(self) -> Correction | None:
        """The chosen one, if its edits fit the text as it stands."""
        proposal, session = self.proposal.current_value, self.session
        if not (proposal and session.is_loaded):
            return None
        return next(reversed(proposal.corrections[: self.way + 1]), None)

    def refresh(self) -> None:
        session, outputs = self.session, self._outputs
        if not (self._asked and session.grammar):
            return
        chosen, kind = self._asked
        file = session.model.value.file if session.model.value else None
        writer = TextWriter(session.grammar.files, file, chosen.mode, chosen.seed)
        asked = writer, chosen, kind, *self._typed
        self.proposal.want(asked, corrections.propose, *asked)
        if not (correction := self.correction):
            self.effect.mark_stale()
            self.first_effect.mark_stale()
            return
        data = outputs.data.current_value or chosen.row
        known = outputs.result.current_value if outputs.writer == writer else None
        before = replace(known, by_text={}) if known else None
        stamp = writer, correction.fix
        if session.has_texts and kind != "when":  # a rule with a new condition has no count yet
            self.first_effect.want(stamp, corrections.effect, *stamp, None, data, before)
        if session.is_learning:
            self.effect.mark_stale()
            return
        table, coverage = session.corpus.value, session.coverage.current_value
        reusable = session.model.value.reusable if session.model.value else None
        learning = (
            Learning(table, coverage, session.files.settings, reusable)
            if table and coverage
            else None
        )
        self.effect.want(stamp, corrections.effect, *stamp, learning, data, before)
