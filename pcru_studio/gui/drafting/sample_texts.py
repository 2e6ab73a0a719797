"""What a draft could not learn, and some of its texts beside their data."""

from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from pcru_studio.authoring.drafting.draft import Draft
from pcru_studio.authoring.drafting.samples import Sample
from pcru_studio.gui.widgets.controls import label
from pcru_studio.gui.widgets.layouts import column, frame, holder

_SHOWN = 20


class SampleTexts(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.texts: list[QLabel] = []

    def show_samples(self, samples: tuple[Sample, ...]) -> None:
        place, self.texts = self.verticalScrollBar().value(), []
        cards = [self._card(sample) for sample in samples[:_SHOWN]]
        self.setWidget(holder(column(*cards, None, spacing=6, margins=(0, 0, 6, 0))))
        self.verticalScrollBar().setValue(place)

    def _card(self, sample: Sample) -> QWidget:
        self.texts.append(label(sample.text, "" if sample.has_text else "error", wrap=True))
        parts = [label(sample.data, "muted", wrap=True), self.texts[-1]]
        if sample.last_resorts:
            parts.append(label("This has a last resort, to be reworded.", "error", wrap=True))
        return frame("card", column(*parts, spacing=4, margins=(10, 8, 10, 8)))


class ReviewNotes(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)

    def show_notes(self, draft: Draft) -> None:
        notes = [*draft.notes, *draft.to_review] or [
            "The draft found nothing that it could not learn."
        ]
        cards = (
            frame("card", column(label(note, wrap=True), margins=(10, 8, 10, 8))) for note in notes
        )
        self.setWidget(holder(column(*cards, None, spacing=6, margins=(0, 0, 6, 0))))
