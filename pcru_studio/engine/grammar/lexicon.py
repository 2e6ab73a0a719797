"""A lexicon: the rows of a `table` line's file."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class LexiconTable:
    file: str  # relative to the main file's folder
    text: str  # as plain CSV, which is what a model file holds
    columns: tuple[str, ...]  # the first holds the keys
    rows: Mapping[str, tuple[str, ...]]  # by `text_key` of the first cell


def text_key(text: str) -> str:
    """The form in which strings are compared: without case, Unicode form or extra spaces."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())
