"""`pcru check`"""

from typer import Exit

from pcru_studio.authoring.checks.warnings import check_file
from pcru_studio.engine.wording import counted
from . import console, options
from .sources import grammar_path


def check(grammar: options.GrammarName, as_json: options.Json = False) -> None:
    """List every error and warning in a grammar."""
    checked = check_file(grammar_path(grammar))
    found = checked.diagnostics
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
