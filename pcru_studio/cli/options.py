"""The arguments and options that several commands share."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from pcru_studio.engine.corpus.decimal_marks import MARKS
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.model.modes import ALL_MODES
from pcru_studio.engine.model.ngram import MAX_ORDER
from pcru_studio.engine.model.settings import DECISION_MAKERS, ESTIMATORS
from pcru_studio.engine.systems.model_file import SUFFIX


def output(metavar: str, help: str) -> Any:
    return Option("--output", "-o", metavar=metavar, help=help)


def one_of(names: Collection[str], help: str) -> Any:
    """An option whose value is one of some names, in upper or lower case."""

    def check(name: str | None) -> str | None:
        if name is not None and name.lower() not in names:
            raise BadParameter(f"{name!r} is not one of {', '.join(names)}.")
        return name and name.lower()

    return Option(metavar="|".join(names), callback=check, help=help)


@contextmanager
def checking(option: str) -> Iterator[None]:
    """Report an `InputError` as wrong usage of an option."""
    try:
        yield
    except InputError as error:
        raise BadParameter(str(error), param_hint=option) from None


def _conditions(conditions: list[str] | None) -> list[str] | None:
    for condition in conditions or ():
        if "=" not in condition.strip()[1:]:
            raise BadParameter(f"{condition!r} is not COLUMN=VALUE.")
    return conditions


def _decimal(mark: str | None) -> str | None:
    named = {".": "point", ",": "comma"}.get(mark or "", mark and mark.lower())
    if named not in (None, *MARKS):
        raise BadParameter(f"{mark!r} is not one of {', '.join(MARKS)}.")
    return named


class MtevalVersion(StrEnum):
    v13a = "v13a"
    v11b = "v11b"


GrammarName = Annotated[
    str,
    Argument(metavar="GRAMMAR", help="A .pcru file, a project, or a bundled grammar such as wind."),
]
ModelName = Annotated[
    str, Argument(metavar="MODEL", help="A .pcrumodel file, a project, or an untrained grammar.")
]
CorpusName = Annotated[
    str,
    Argument(
        metavar="CORPUS",
        help="A CSV, TSV, XLSX, JSON Lines or .txt file, a project, or a bundled corpus.",
    ),
]
Input = Annotated[
    str | None,
    Option("--input", metavar="INPUT", help="Data for the grammar's reader, if it has one."),
]
Form = Annotated[
    str | None,
    Option("--form", metavar="FORM", help="A sentential form, such as 'Gusts(30, n, s)'."),
]
ModelOutput = Annotated[Path, output("MODEL", f"The {SUFFIX} file to write.")]
Order = Annotated[int, Option(min=1, max=MAX_ORDER, metavar="N", help="The n-gram model's order.")]
DecisionMaker = Annotated[
    str,
    one_of(
        DECISION_MAKERS,
        "How rules are scored. paper: by their counts, with 1 added. "
        "context: by the input and the choices before.",
    ),
]
Estimator = Annotated[
    str,
    one_of(
        ESTIMATORS,
        "How a text's count is split among its derivations. equal: 1/n each. "
        "em: by their probabilities, round after round.",
    ),
]
Mteval = Annotated[
    MtevalVersion, Option(help="The version of NIST's script to follow. The papers used v11b.")
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Raw = Annotated[
    bool, Option("--raw", help="Ignore the inputs, and parse each text from the start symbol.")
]
Where = Annotated[
    list[str] | None,
    Option(
        metavar="COLUMN=VALUE",
        help="Use only the rows with this value. May be repeated.",
        callback=_conditions,
    ),
]
InputColumn = Annotated[
    str | None, Option(metavar="NAME", help="Instead of input, mr, da or data.")
]
TextColumn = Annotated[
    str | None, Option(metavar="NAME", help="Instead of text, ref or reference.")
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="Such as windows-1250 or shift-jis.")]
Sheet = Annotated[str | None, Option(metavar="NAME", help="The workbook's sheet.")]
Decimal = Annotated[
    str | None,
    Option(
        metavar="point|comma",
        help="The decimal mark, where a column's numbers, such as 1,250, leave it open.",
        callback=_decimal,
    ),
]
OptionalCorpusName = Annotated[
    str | None,
    Argument(metavar="[CORPUS]", help="A corpus, if not that of the project or the example."),
]
Systems = Annotated[
    str,
    Option(
        metavar="A,B,...",
        help="human, modes, systems, the project's models, model files, or styles as "
        "COLUMN=VALUE. A mode may follow a model or a style, as in author=Ann:roulette.",
    ),
]
Seed = Annotated[int, Option(metavar="N", help="For all that is drawn at random.")]
DataName = Annotated[
    str | None,
    Option("--corpus", metavar="FILE", help="Data to write for, in place of the project's corpus."),
]
ShippedMode = Annotated[
    str | None, one_of(ALL_MODES, "[default: the mode that the project ships, or else greedy]")
]
