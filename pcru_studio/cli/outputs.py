"""`pcru outputs`"""

from collections import Counter

from pcru_studio.authoring.proofreading.patterns import proofread
from pcru_studio.authoring.proofreading.verdicts import Approval, read_verdicts
from pcru_studio.engine.corpus.files import AUTOMATIC, ColumnMapping
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.wording import count_text, counted, share_text
from pcru_studio.project.inputs import rows_to_proofread
from pcru_studio.project.shipping import rule_model, shipped_mode
from . import console, options
from .project_arguments import open_arguments
from .sources import open_corpus

_MOST_LISTED = 200


def outputs(
    project: options.GrammarName,
    corpus: options.DataName = None,
    mode: options.ShippedMode = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
    mapping: ColumnMapping = AUTOMATIC,
) -> None:
    """Group the sentences of every row's text by their wording, the commonest first."""
    opened = open_arguments(project, None, AUTOMATIC if corpus else mapping, None)
    verdicts, mode = read_verdicts(opened.extra), mode or shipped_mode(opened.extra)
    own = open_corpus(corpus, mapping, None, opened.grammar).corpus.rows if corpus else opened.rows
    if not (rows := rows_to_proofread(opened.grammar, own, opened.extra)):
        raise InputError("There is no data to write texts for. Name a file with --corpus.")
    with console.progress("Training") as progress:
        model = rule_model(opened.first_model(progress))
    with console.progress("Generating") as progress:
        found = proofread(model, rows, mode, seed, progress)
    approval = Approval.of(found, verdicts)
    judged = list(zip(found.patterns, approval.verdicts, strict=True))
    if as_json:
        patterns = [
            {
                "pattern": pattern.text,
                "rows": len(pattern.rows),
                "example": pattern.examples[0].sentence,
                "verdict": verdict,
                "flags": pattern.flags,
            }
            for pattern, verdict in judged
        ]
        totals = {"rows": len(rows), "approved": approval.approved, "failed": len(found.problems)}
        console.say_json({"patterns": patterns, "mode": mode, **totals})
    else:
        width = len(count_text(len(rows)))
        for pattern, verdict in judged[:_MOST_LISTED]:
            flags = f"  [{', '.join(pattern.flags)}]" if pattern.flags else ""
            count = count_text(len(pattern.rows)).rjust(width)
            console.say(f"{count}  {verdict:8}  {pattern.text}{flags}")
    listed = "" if as_json else console.first_few(_MOST_LISTED, len(judged))
    console.say_on_stderr(
        f"{counted(len(judged), 'pattern')}{listed}. {share_text(approval.approved, len(rows))} "
        f"of {counted(len(rows), 'row')} wholly approved, in {mode} mode."
    )
    for problem, times in Counter(found.problems.values()).most_common(3):
        console.note(f"{counted(times, 'row')} without a text. {problem}")
    if found.unread:
        console.note(f"no rule reads {', '.join(found.unread)}.")
