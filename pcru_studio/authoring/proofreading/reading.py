"""Generating an input's text and taking it apart, or keeping that from before an edit."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.derivation import Derivation
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.greedy_paths import Basis, GreedyPath, GreedyPaths, PathCheck
from pcru_studio.engine.treebank.kept import InputRules
from .flags import UNSAID, sentence_flags
from .unsaid_fields import UnsaidFields
from .wording import TextWording

EMPTY = "(an empty text)"  # the pattern of a text with no sentence


class ReadSentence(NamedTuple):
    sentence: str
    pattern: str
    flags: list[str]
    values: tuple[tuple[str, str], ...]  # each with its name
    unsaid: list[str]


class ReadText(NamedTuple):
    text: str = ""
    sentences: tuple[ReadSentence, ...] = ()
    unread: tuple[str, ...] = ()  # its fields that no rule looks at
    problem: str = ""  # why there is no text


class TextReader:
    def __init__(self, model: Model, mode: str, seed: int) -> None:
        self.model, self._mode, self._seed = model, mode, seed
        self._unsaid = UnsaidFields(model.grammar)

    def read(self, row: Row, number: int, key: Hashable) -> ReadText:
        """The text of a row, whose input has a `key`."""
        try:
            return self._read(self.model.derive(row, self._mode, self._seed))
        except PcruError as error:
            return ReadText(problem=str(error))

    def _read(self, derivation: Derivation) -> ReadText:
        wording = TextWording(derivation)
        sentences = [
            ReadSentence(each.text, each.pattern, flags, each.values, [])
            for each, flags in zip(wording.sentences, sentence_flags(wording), strict=True)
        ] or [ReadSentence("", EMPTY, [], (), [])]
        unsaid, unread = self._unsaid.of(derivation)
        # What a text leaves out is in none of its sentences, so the first stands for it.
        if unsaid:
            sentences[0].flags.append(UNSAID)
            sentences[0].unsaid.extend(unsaid)
        return ReadText(wording.text, tuple(sentences), tuple(unread))


@dataclass
class KeptTexts:
    """One model's greedy texts, with what tells whether a later model gives the same."""

    writing: object  # all that decides how a derivation is written and flagged
    basis: Basis
    by_input: dict[Hashable, tuple[ReadText, GreedyPath, InputRules | None]]


class KeepingReader(TextReader):
    """Reads greedy texts, and generates only those that may differ from the `earlier` ones."""

    def __init__(
        self,
        model: Model,
        rules: Mapping[int, InputRules | None],
        earlier: tuple[Grammar, KeptTexts] | None = None,
    ) -> None:
        """`rules` are those that apply to the rows, by their numbers, as far as they are known."""
        super().__init__(model, "greedy", 0)
        self._paths, self._rules = GreedyPaths(model), rules
        writing = model.grammar.output, self._unsaid.fields
        self.kept = KeptTexts(writing, self._paths.basis, {})
        self._earlier: tuple[PathCheck, KeptTexts] | None = None
        if earlier and earlier[1].writing == writing:
            self._earlier = PathCheck(earlier[0], earlier[1].basis, self._paths), earlier[1]

    def read(self, row: Row, number: int, key: Hashable) -> ReadText:
        try:
            text, path = self._carried(row, number, key) or self._generated(row)
        except PcruError as error:
            return ReadText(problem=str(error))
        if path:
            self.kept.by_input[key] = text, path, self._rules.get(number)
        return text

    def _carried(self, row: Row, number: int, key: Hashable) -> tuple[ReadText, GreedyPath] | None:
        if not (self._earlier and (known := self._earlier[1].by_input.get(key))):
            return None
        check, (text, was, rules) = self._earlier[0], known
        if (path := check.carried(row, was, rules, self._rules.get(number))) is None:
            return None
        is_same = check.has_same_rules(was, path)
        return text if is_same else self._read(self._paths.derivation(row, path)), path

    def _generated(self, row: Row) -> tuple[ReadText, GreedyPath | None]:
        derivation = self.model.derive(row, "greedy")
        has_input = self.model.expander.forms.has_input(row)
        return self._read(derivation), self._paths.of(derivation) if has_input else None
