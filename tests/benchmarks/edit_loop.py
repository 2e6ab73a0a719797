"""How soon the window follows an edit, on the games corpus with the context decision-maker.

python -m tests.benchmarks.edit_loop [GRAMMAR [CORPUS]]   (it needs a display)

The corpus is games/train.csv under PCRU_DATA, and with no grammar one is drafted from it.
Times run from the keystroke. Each edit is made and undone on the Outputs page, where the texts in
view come before the rest, and every second again on the Compare page.
"""

import os
import statistics
import sys
import time
from collections import Counter
from functools import partial
from itertools import islice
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

TARGETS = {"texts": 0.2, "coverage": 3, "training": 3, "outputs": 3}
READING = 300  # milliseconds between a result and the next edit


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
    studio.settle()


def edits(session, prints):
    """Titles, spans and their new texts, for the commonest rule, a common one and a rare one."""
    text, uses = session.files.document.text, session.coverage.value.uses
    grammar, lines = load_text(text).require(), text.split("\n")
    placed = [
        (rule, span)
        for rule, span in zip(grammar.rules, grammar.spans, strict=True)
        if rule.right_text != '""' and len(grammar.relations[rule.left.relation]) > 1
    ]
    placed.sort(key=lambda each: -len(uses.get(each[0].text, ())))
    field = next(iter(grammar.say.values()))
    for rule, span in placed[0], Random(0).choice(placed[1:40]), Random(0).choice(placed[40:]):
        if prints:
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


def follow(studio, change, on_outputs):
    """Make a change, and give the seconds after which each result follows it."""
    session, state = studio.session, studio.session.feature(OutputsState)
    before, times, began = session.grammar.rules_digest, {}, time.perf_counter()
    change()
    while len(times) < (len(TARGETS) if on_outputs else 1):
        studio.qtbot.wait(5)
        assert not session.has_errors, session.problems
        if session.grammar.rules_digest != before:
            now = {"texts": session.outputs.current}
            if on_outputs:
                in_view = state.opened.current and (state.early.current or state.result.current)
                trained = session.model.current
                done = in_view, session.coverage.current, trained, trained and state.result.current
                now = dict(zip(TARGETS, done, strict=True))
            times = {name: time.perf_counter() - began for name in now if now[name]} | times
    return times


def replace(editor, span, text):
    editor.buffer.cursor_over(span).insertText(text)


def time_edits(studio, page):
    editor, on_outputs, found = studio.window.rules.editor, page == "Outputs", {}
    shown = studio.tab(page)
    if on_outputs:
        shown.bar.setCurrentIndex(1)
    studio.settle()
    print(f"\nOn the {page} page")
    for title, span, text in islice(
        edits(studio.session, prints=on_outputs), 0, None, 1 if on_outputs else 2
    ):
        for kind, change in ("edits", partial(replace, editor, span, text)), ("undo", editor.undo):
            times = follow(studio, change, on_outputs)
            found.setdefault(kind, []).append(times)
            if on_outputs and kind == "edits":
                print(f"  {title:20}", *(f"{n} {times[n]:5.2f} " for n in TARGETS), flush=True)
            if on_outputs or kind == "undo":
                studio.settle()
            studio.qtbot.wait(READING)
    for kind, each in found.items():
        for name in each[0]:
            own, target = [times[name] for times in each], TARGETS[name]
            print(
                f"{kind:5} {name:9} median {statistics.median(own):.2f} s, most {max(own):.2f} s;",
                f"{sum(seconds <= target for seconds in own)} of {len(own)} within {target} s",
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
        time_edits(driver, "Outputs")
        time_edits(driver, "Compare")
        count_jobs(driver)
