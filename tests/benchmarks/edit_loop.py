"""How soon the window follows an edit, on the games corpus with the context decision-maker.

python -m tests.benchmarks.edit_loop [GRAMMAR [CORPUS]]   (it needs a display)

The corpus is games/train.csv under PCRU_DATA, and with no grammar one is drafted from it.
Times run from the keystroke, with the Outputs page on show.
"""

import os
import statistics
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

from PySide6.QtGui import QTextCursor

from pcru_studio import load_corpus
from pcru_studio.authoring.drafting.draft import draft_grammar
from pcru_studio.engine.errors import Span
from pcru_studio.engine.loading import load_text
from pcru_studio.project.open_files import ProjectFiles
from pcru_studio.project.project_file import CorpusEntry, ModelEntry, Project, save_project
from pcru_studio.workspace.outputs import OutputsState
from pcru_studio.workspace.runtime.workers import Pool
from tests.gui.standalone import standalone

TARGETS = {"Compare": 0.2, "in view": 0.2, "coverage": 3, "training": 3, "outputs": 3}


def open_project(studio, scratch, grammar, corpus):
    text = grammar.read_text("utf-8") if grammar else draft_grammar(load_corpus(corpus)).text
    (scratch / "g.pcru").write_text(text, "utf-8")
    model = ModelEntry("default", corpus=corpus, decision_maker="context")
    project = Project(scratch / "g.pcru", (CorpusEntry(corpus),), (model,))
    save_project(project, scratch / "p.pcruproj")
    began = time.perf_counter()
    studio.session.open(ProjectFiles.open(scratch / "p.pcruproj"))
    studio.until(lambda: studio.session.model.current)
    rules, rows = len(studio.session.grammar.rules), len(studio.session.corpus.value)
    print(f"{rules} rules, {rows:,} rows: trained after {time.perf_counter() - began:.1f} s")
    studio.tab("Outputs").bar.setCurrentIndex(1)
    studio.settle()


def edits(session):
    """Titles, spans and their new texts, for the commonest rules and for seeded others."""
    text, uses = session.files.document.text, session.coverage.value.uses
    grammar, lines = load_text(text).require(), text.split("\n")
    placed = [
        (rule, span)
        for rule, span in zip(grammar.rules, grammar.spans, strict=True)
        if rule.right_text != '""' and len(grammar.relations[rule.left.relation]) > 1
    ]
    placed.sort(key=lambda each: -len(uses.get(each[0].text, ())))
    field = next(iter(grammar.say.values()))
    chosen = [placed[0], placed[2], *Random(0).sample(placed[3:40], 2)]
    for rule, span in [*chosen, *Random(0).sample(placed[40:], 3)]:
        print(f"{rule.text[:90]}   ({len(uses.get(rule.text, ())):,} rows)")
        file, line, end = span.file, span.end_line, span.end_column
        after, width = Span(file, line, end, line, end), len(lines[line - 1]) + 1
        top = next(n for n in range(span.line, 0, -1) if not lines[n - 1].lstrip().startswith("|"))
        above = Span(file, top, 1, top, 1)
        yield "change a word", after, " indeed"
        yield "add an alternative", after, f" | also {rule.right_text}"
        yield "add a rule", above, f"{rule.left} -> as for {{{field}}} , enough said\n"
        yield "add [prefer]", after, " [prefer]"
        yield "add [never]", after, " [never]"
        if top == line and "|" not in lines[line - 1] and "otherwise" not in rule.left_text:
            joint = "and" if rule.guard and rule.guard.when else "when"
            left = f'{rule.left_text} {joint} {field} < "M"'
            whole = Span(file, line, 1, line, width)
            yield "change a condition", whole, f"{left} -> {rule.right_text}"
            yield "remove the rule", whole, ""


def follow(studio, title, change):
    """Make a change, and give the seconds after which each result follows it."""
    session, state = studio.session, studio.session.feature(OutputsState)
    before, times, began = session.grammar.rules_digest, {}, time.perf_counter()
    change()
    while len(times) < len(TARGETS):
        studio.qtbot.wait(2)
        assert not session.has_errors, session.problems
        if session.grammar.rules_digest != before:
            in_view = state.opened.current and (state.early.current or state.result.current)
            now = [session.outputs.current, in_view, session.coverage.current]
            now += session.model.current, session.model.current and state.result.current
            for name in (name for name, is_done in zip(TARGETS, now, strict=True) if is_done):
                times.setdefault(name, time.perf_counter() - began)
    print(f"  {title:20}", *(f"{name} {times[name]:5.2f} " for name in TARGETS), flush=True)
    studio.settle()
    return times


def replace(editor, span, text):
    editor.buffer.cursor_over(span).insertText(text)


def time_edits(studio):
    editor, found = studio.window.rules.editor, []
    for title, span, text in edits(studio.session):
        found.append(follow(studio, title, lambda: replace(editor, span, text)))  # noqa: B023
        found.append(follow(studio, "  undo", editor.undo))
    for name, target in TARGETS.items():
        own = [times[name] for times in found]
        within = sum(seconds <= target for seconds in own)
        print(
            f"{name:9} median {statistics.median(own):.2f} s, most {max(own):.2f} s;",
            f"{within} of {len(own)} within {target} s",
        )


def count_jobs(studio):
    editor, jobs, submit = studio.window.rules.editor, Counter(), Pool.submit
    Pool.submit = lambda pool, job: jobs.update([job.function.__name__]) or submit(pool, job)
    for title, found, text in (
        ("a blank line", "\n", "\n\n"),
        ("a comment", "\n", "\n# Why.\n"),
        ("spacing in a line", " -> ", "   ->  "),
        ("a line break in a rule", " -> ", "\n    -> "),
    ):
        jobs.clear()
        cursor, at = editor.textCursor(), editor.toPlainText().rindex(found)
        cursor.setPosition(at)
        cursor.setPosition(at + len(found), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(text)
        studio.settle()
        print(f"Jobs after {title}: {', '.join(f'{n} {job}' for job, n in jobs.items())}")
    Pool.submit = submit


if __name__ == "__main__":
    paths = [Path(name).absolute() for name in sys.argv[1:]]
    games = paths[1] if paths[1:] else Path(os.environ["PCRU_DATA"], "games", "train.csv")
    with standalone() as (driver, folder):
        open_project(driver, folder, paths[0] if paths else None, games)
        time_edits(driver)
        count_jobs(driver)
