"""`pcru check`"""

from dataclasses import replace
from typing import Annotated

from typer import Exit, Option

from pcru_studio.authoring.checks.corpus.check import check_corpus
from pcru_studio.authoring.checks.same_cause import without_repeats
from pcru_studio.authoring.checks.warnings import check_file
from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping
from pcru_studio.engine.errors import Diagnostic, FileError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.wording import counted
from . import console, options
from .sources import grammar_path, is_project, open_corpus, open_project


def check(
    grammar: options.GrammarName,
    corpus: Annotated[
        str | None,
        Option("--corpus", metavar="CORPUS", help="Check against its data. A project has its own."),
    ] = None,
    as_json: options.Json = False,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """List every error and warning in a grammar, and how it misfits a corpus."""
    path = grammar_path(grammar)
    checked = check_file(path)
    found = list(checked.diagnostics)
    if checked.grammar:
        found += (
            replace(each, span=replace(each.span, file=str(path.parent / each.span.file)))
            for each in _of_data(checked.grammar, grammar, corpus, mapping)
        )
        found = list(without_repeats(found))
    if as_json:
        entries = [
            {"severity": each.severity, **vars(each.span), "message": each.message}
            for each in found
        ]
        console.say_json({"diagnostics": entries})
    else:
        console.say(*map(str, found))
        errors = sum(each.severity == "error" for each in found)
        totals = [counted(errors, "error"), counted(len(found) - errors, "warning")]
        if checked.grammar:
            totals.insert(0, counted(len(checked.grammar.rules), "rule"))
        console.say_on_stderr(", ".join(totals))
    if checked.grammar is None:
        raise Exit(1)


def _of_data(
    grammar: Grammar, name: str, corpus: str | None, mapping: ColumnMapping
) -> list[Diagnostic]:
    if corpus is not None:
        return check_corpus(grammar, open_corpus(corpus, mapping, None).corpus.rows)
    if not (grammar.input and is_project(name) and open_project(name).corpora):
        return []
    try:
        return check_corpus(grammar, open_corpus(name, mapping, None).corpus.rows)
    except FileError as error:  # the rules can be checked where the data is not at hand
        console.note(f"warning: the project's corpus is not checked. {error}")
        return []
