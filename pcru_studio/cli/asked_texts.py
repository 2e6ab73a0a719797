"""What `pcru generate` makes of one input, and how it shows that: a text by mode, or variants."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pcru_studio.engine.corpus.output_file import TABLES, TextsFile
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.systems.registry import System
from . import console
from .input_rows import InputRow

_TEXT = "text"


@dataclass
class RowTexts:
    """The texts that were made and the errors of the others, each by its column's name."""

    texts: dict[str, str] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)

    @property
    def problems(self) -> list[str]:
        """Each different error once, naming its modes unless they all share it."""
        problems = []
        for message in dict.fromkeys(self.errors.values()):
            modes = [mode for mode, error in self.errors.items() if error == message]
            is_shared = len(modes) == len(self.texts) + len(self.errors)
            problems.append(message if is_shared else f"{', '.join(modes)}: {message}")
        return problems

    def under(self, columns: Sequence[str]) -> dict[str, str]:
        return {name: self.texts.get(name, "") for name in columns}


@dataclass(frozen=True)
class InModes:
    modes: Sequence[str]
    seed: int

    def make(self, model: System, form: Form) -> RowTexts:
        result = RowTexts()
        for mode in self.modes:
            try:
                result.texts[mode] = model.generate(form, mode, self.seed)
            except PcruError as error:
                result.errors[mode] = str(error)
        return result

    def failed(self, message: str) -> RowTexts:
        return RowTexts(errors=dict.fromkeys(self.modes, message))

    def columns(self, path: Path) -> Sequence[str]:
        return self.modes

    def save(self, file: TextsFile, row: Row, result: RowTexts) -> None:
        file.add(row, result.under(self.modes), "\n".join(result.problems))

    def data(self, result: RowTexts) -> dict[str, object]:
        errors = {"errors": result.errors} if result.errors else {}
        return {"outputs": result.under(self.modes), **errors}

    def say(self, given: InputRow, result: RowTexts, *, first: bool) -> None:
        row, table = given.row, list(result.under(self.modes).items())
        if len(table) == 1:
            console.say(table[0][1])
            return
        if given.path:
            written = [("synthetic" if given.synthetic else "corpus", row.text)] if row.text else []
            table = [("input", row.shown_input), *written, *table]
        if not first:
            console.say("")
        console.say_table(table)


@dataclass(frozen=True)
class Variants:
    count: int

    def make(self, model: System, form: Form) -> RowTexts:
        try:
            texts = model.variants(form, self.count)
        except PcruError as error:
            return self.failed(str(error))
        return RowTexts(dict(zip(_numbered(len(texts)), texts, strict=True)))

    def failed(self, message: str) -> RowTexts:
        return RowTexts(errors={_TEXT: message})

    def columns(self, path: Path) -> Sequence[str]:
        return _numbered(self.count if path.suffix.lower() in TABLES else 1)

    def save(self, file: TextsFile, row: Row, result: RowTexts) -> None:
        """A table has a column for each variant. Any other file has them one after another."""
        problem = "\n".join(result.problems)
        if len(file.modes) > 1:
            file.add(row, result.under(file.modes), problem)
            return
        for text in result.texts.values() or [""]:
            file.add(row, {file.modes[0]: text}, problem)

    def data(self, result: RowTexts) -> dict[str, object]:
        error = {"error": result.errors[_TEXT]} if result.errors else {}
        return {"texts": list(result.texts.values()), **error}

    def say(self, given: InputRow, result: RowTexts, *, first: bool) -> None:
        # Rows differ in their number of texts, so an empty line ends each.
        console.say(*result.texts.values(), *[""] * bool(given.path or result.errors))


AskedTexts = InModes | Variants


def _numbered(count: int) -> list[str]:
    return [f"variant {number}" for number in range(1, count + 1)]
