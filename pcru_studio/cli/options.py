"""The arguments and options that several commands share."""

from typing import Annotated

from typer import Argument, BadParameter, Option

from pcru_studio.engine.corpus.decimal_marks import MARKS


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


GrammarName = Annotated[
    str,
    Argument(metavar="GRAMMAR", help="A .pcru file, a project, or a bundled grammar such as wind."),
]
CorpusName = Annotated[
    str,
    Argument(
        metavar="CORPUS",
        help="A CSV, TSV, XLSX, JSON Lines or .txt file, a project, or a bundled corpus.",
    ),
]
InputOption = Annotated[
    str | None,
    Option("--input", metavar="INPUT", help="Data for the grammar's reader, if it has one."),
]
FormOption = Annotated[
    str | None,
    Option("--form", metavar="FORM", help="A sentential form, such as 'Gusts(30, n, s)'."),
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
    str | None,
    Option(metavar="NAME", help="Instead of input, mr, da or data."),
]
TextColumn = Annotated[
    str | None,
    Option(metavar="NAME", help="Instead of text, ref or reference."),
]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="Such as windows-1250 or shift-jis."),
]
Sheet = Annotated[str | None, Option(metavar="NAME", help="The workbook's sheet.")]
Decimal = Annotated[
    str | None,
    Option(
        metavar="point|comma",
        help="The decimal mark, where a column's numbers, such as 1,250, leave it open.",
        callback=_decimal,
    ),
]
