"""Texts as a blind reader gets them, so that markup tells no more than case or spacing does."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pcru_studio.engine.corpus.markup import Markup
from pcru_studio.evaluation.blinding import Rewrite, blinding_rewrites
from .rendering import Rendering, escaped, render, render_corpus_text


class SourceText(NamedTuple):
    text: str
    markup: Markup = ""
    from_corpus: bool = False  # `markup` is then the grammar's, which the text may not use

    @property
    def rendering(self) -> Rendering | None:
        if self.from_corpus:
            return render_corpus_text(self.text, self.markup)
        return render(self.text, self.markup) if self.markup else None

    @property
    def plain(self) -> str:
        """The words alone. Even one `<b>` in a corpus's text would tell whose it is."""
        if not self.markup:
            return self.text
        made = render(self.text, self.markup)
        is_plain = self.from_corpus and made.tags <= {"p"} and not self.rendering
        return self.text if is_plain else made.plain


class BlindRow(NamedTuple):
    texts: tuple[str, ...]  # the words alone
    documents: tuple[str, ...]  # the same as safe HTML; none unless every source has markup
    rewrite: Rewrite  # for other plain texts of this input


def blind_rows(rows: Sequence[Sequence[SourceText]]) -> list[BlindRow]:
    """Write texts alike. A row has a text, which may be empty, from each source in one order."""
    rendered = all(each.rendering for row in rows for each in row if each.text.strip())
    plain = [[each.plain for each in row] for row in rows]
    made = []
    for row, words, rewrite in zip(rows, plain, blinding_rewrites(plain), strict=True):
        texts = tuple(map(rewrite, words))
        documents = tuple(map(_document, row, words, texts)) if rendered else ()
        made.append(BlindRow(texts, documents, rewrite))
    return made


def _document(source: SourceText, plain: str, rewritten: str) -> str:
    """A text's HTML with the case and spacing of `rewritten`, in which nothing else has changed."""
    made = render(source.text, source.markup)
    if plain.split() == rewritten.split():
        return made.html
    at = 0

    def respelled(piece: re.Match[str]) -> str:
        nonlocal at
        spaces, letter = piece[1], piece[2]
        before = at
        while rewritten[at : at + 1].isspace():
            at += 1
        spaces = "" if at == before else spaces or " "
        if letter:
            size = len(letter.upper()) if rewritten.startswith(letter.upper(), at) else 1  # ß
            letter, at = rewritten[at : at + size], at + size
        return spaces + letter

    def change(text: str) -> str:
        return escaped(re.sub(r"(?=.)(\s*)(\S?)", respelled, text, flags=re.DOTALL))

    return made.with_texts(change)
