"""Takes the manual's pictures again.

python -m tests.gui.screenshots [FOLDER [dark]]   (the default is docs/images)
"""

import sys

from PySide6.QtWidgets import QApplication

from pcru_studio.gui import theme
from tests.gui.driving import answering, dialog, turn
from tests.gui.standalone import standalone
from tests.support.trains import TRAINS


def scenes(studio, scratch):
    """Each picture's name, with the widget to draw."""
    window, session = studio.window, studio.session
    studio.example("wind")
    session.select(row=1)
    studio.point_at("Verb(Moving, Turning, Sharp")
    yield "studio", window
    session.select_row(99)
    yield "failure", window
    studio.tab("Suggestions")
    yield "suggestions", window
    studio.tab("Generation")
    session.select(row=1)
    studio.settle()
    turn(window.generation.bar, "Steps")
    for _ in range(9):
        studio.command("next_choice")
    yield "generation", window
    studio.command("evaluate")
    studio.until(lambda: studio.tab("Scores").tables)
    yield "scores", window
    studio.command("present")
    studio.until(lambda: QApplication.activeWindow() not in (window, None))
    yield "presentation", QApplication.activeWindow()
    QApplication.activeWindow().close()

    studio.example("earnings")
    studio.tab("Outputs")
    studio.settle()
    for _ in range(3):
        studio.press(window.outputs.patterns.verdicts.approve)
    yield "outputs", window

    studio.example("restaurant")
    (scratch / "trains.csv").write_text(TRAINS)
    with answering(scratch / "trains.csv"):
        studio.command("draft")
    studio.until(QApplication.activeModalWidget)
    studio.press(dialog().confirm)
    studio.until(lambda: dialog().fields.lines)
    yield "drafting", dialog()
    dialog().reject()

    studio.tab("Sentences")
    text = window.rules.editor.text
    studio.write(text.replace("Cost(Price) Venue", "Cots(Price) Venue").replace("n(n) ", "n(m) "))
    studio.command("problem_list")
    studio.command("next_problem")
    yield "editor", window


def main(folder="docs/images", shade="light"):
    with standalone(theme.DARK if shade == "dark" else theme.LIGHT) as (studio, scratch):
        for name, widget in scenes(studio, scratch):
            studio.settle()
            studio.qtbot.wait(700)
            widget.grab().save(f"{folder}/{name}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
