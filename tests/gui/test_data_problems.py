"""The warnings about the data, in the list of problems."""

from pcru_studio.project.project_file import CorpusEntry
from pcru_studio.workspace.field_warnings import FieldWarnings
from pcru_studio.workspace.runtime.workers import Job
from tests.gui.driving import shown
from tests.workspace.chores import count_for_ever

RULES = 'input columns -> S\nsay mac\nS -> it {rest: D}\nD says mac = "yes" -> runs'


def test_they_do_not_wait_for_training_and_the_chip_says_that_they_are_to_come(studio, tmp_path):
    session, table = studio.session, studio.window.rules.strip.table
    (tmp_path / "games.csv").write_text("mac,text\nyes,it runs\nno,it fails\n")
    studio.write(RULES)
    session.use_corpus(CorpusEntry(tmp_path / "games.csv"))
    studio.settle()
    data, chips = session.feature(FieldWarnings), set()
    ended, learning = [], session.pools.learning
    endless = [Job(count_for_ever, (), ended.append, ended.append) for _ in range(learning.size)]
    table.errors.say = lambda text, *_: chips.add((data.in_rules.running, text))
    try:
        for job in endless:
            learning.submit(job)
        studio.append(" well")
        studio.until(lambda: session.coverage.running and data.in_rules.current)
        assert not ended
    finally:
        for job in endless:
            job.cancel()
        del table.errors.say
    assert {text for running, text in chips if running} == {"Checking…"}
    [message] = shown(table, "Problem")
    assert message.endswith("It is on line 3: mac=no") and shown(table, "Fix") == ["Fix…"]
    studio.settle()
    assert (table.errors.text(), table.warnings.text()) == ("", "1 warning")
