"""The check for comments that ask the author to review something, as a draft's do."""

from collections.abc import Iterator

from pcru_studio.engine.errors import Diagnostic, Edit, Fix, Span
from pcru_studio.engine.syntax.statements import Document

REVIEW = "To review:"


def find_review_notes(document: Document) -> Iterator[Diagnostic]:
    start = f"# {REVIEW}"
    for file, source in document.sources.items():
        for number, line in enumerate(source.split("\n") if start in source else (), 1):
            if line.lstrip().startswith(start):
                fix = Fix("Remove the note", (Edit(Span(file, number, 1, number + 1, 1), ""),))
                span = Span(file, number, line.index(start) + 1, number, len(line.rstrip()) + 1)
                yield Diagnostic("warning", span, line.partition(start)[2].strip() or start, (fix,))
