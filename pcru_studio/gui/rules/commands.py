"""The editor's items in the menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSettings, QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton

from pcru_studio.gui.commands import Commands
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.previews import Previews
from .panel import RulesPanel
from .tools import Tools

ZOOMS = range(-3, 15)  # points more than the usual size
RIGHT_CLICK = (
    "definition uses rename - cut copy paste select_all - toggle_comment format - undo redo"
)


def define(commands: Commands, rules: RulesPanel) -> None:
    tools = Tools(commands.hub, rules)
    _define_editing(commands, rules, tools)
    _define_navigation(commands, rules, tools)
    _define_view(commands, rules)
    rules.quick_fixes.commands = [commands.actions.get(name) for name in RIGHT_CLICK.split()]
    for name in ("find", "figures", "wrap"):
        button = QToolButton()
        button.setDefaultAction(commands.actions[name])
        button.setAccessibleName(commands.actions[name].iconText())
        button.setIconSize(QSize(17, 17))
        rules.buttons.addWidget(button)


def _define_editing(commands: Commands, rules: RulesPanel, tools: Tools) -> None:
    add, editor, finder = partial(commands.add, group="editing"), rules.editor, rules.finder
    commands.add("undo", "&Undo", editor.undo, "undo")
    commands.add("redo", "&Redo", editor.redo, "redo")
    for name, available in ("undo", editor.undoAvailable), ("redo", editor.redoAvailable):
        commands.allow(name, False)
        available.connect(partial(commands.allow, name))
    add("find", "&Find…", finder.open, "magnify")
    add("find_next", "Find &Next", partial(finder.step, 1))
    add("find_previous", "Find Pre&vious", partial(finder.step, -1))
    add("replace", "Rep&lace…", partial(finder.open, replacing=True), "find-replace")
    commands.separate("editing")
    add("complete", "C&omplete the Name", tools.complete)
    add("quick_fix", "&Quick Fix…", rules.offer_fixes, "lightbulb-on-outline")
    add("rename", "Rena&me…", tools.rename, "form-textbox")
    add("toggle_comment", "To&ggle Comment", tools.toggle_comments, "pound")
    add("format", "Format t&he File", tools.format, "format-align-left")


def _define_navigation(commands: Commands, rules: RulesPanel, tools: Tools) -> None:
    add, session = partial(commands.add, group="navigation"), commands.hub.session
    add("definition", "Go to &Definition", tools.go_to_definition, "code-equal")
    add("uses", "Find &Uses", tools.find_uses, "text-search")
    add("describe", "Describe the &Name", tools.describe, "tooltip-text-outline")
    add("back", "&Back", rules.go_back, "arrow-left")
    commands.separate("navigation")
    add("line", "Go to &Line…", tools.go_to_line)
    add("bracket", "&Matching Bracket", tools.go_to_bracket, "code-parentheses")
    for name, text, step in (
        ("next_file", "Next &File", 1),
        ("previous_file", "Previous F&ile", -1),
    ):
        turn = partial(rules.files.step, step)
        add(name, text, turn, enabled=lambda: session.files.included)
    commands.separate("navigation")
    hub, strip = commands.hub, rules.strip
    add("outline", "&Outline", partial(hub.show_page, PageId.OUTLINE), "format-list-text")
    add("map", "M&ap", partial(hub.show_page, PageId.MAP), "graph-outline")
    show = partial(strip.turn_to, strip.expectations)
    add("expectations", "&Expectations", show, "check-all")
    add("problem_list", "Problem Li&st", rules.focus_problems)
    back = partial(rules.next_problem, -1)
    add("previous_problem", "&Previous Problem", back, enabled=lambda: session.problems)
    onward = rules.next_problem
    add("next_problem", "&Next Problem", onward, "alert-outline", enabled=lambda: session.problems)
    commands.add("problems", "First Problem", rules.first_problem)


def _define_view(commands: Commands, rules: RulesPanel) -> None:
    commands.add("rules", "&Rules", rules.editor.setFocus, "code-braces")
    add = partial(commands.add, group="view")

    def zoom(steps: int | None) -> None:
        points = 0 if steps is None else _remembered("zoom", 0) + steps
        points = max(ZOOMS[0], min(points, ZOOMS[-1]))
        QSettings().setValue("editor/zoom", points)
        rules.editor.set_zoom(points)

    def switch(name: str, text: str, does: Callable[[bool], None], glyph: str) -> None:
        def switched() -> None:
            QSettings().setValue(f"editor/{name}", int(action.isChecked()))
            does(action.isChecked())

        action: QAction = add(name, text, switched, glyph)
        action.setCheckable(True)
        action.setChecked(bool(_remembered(name, 1)))
        action.setIconVisibleInMenu(False)
        does(action.isChecked())

    switch("figures", "&Figures Beside the Rules", rules.show_figures, "counter")
    previews = commands.hub.session.feature(Previews)
    switch("preview", "Live &Preview of the Rule", previews.switch, "eye-outline")
    switch("wrap", "&Wrap Long Lines", rules.editor.set_wrapping, "wrap")
    add("zoom_in", "L&arger Text", partial(zoom, 1), "magnify-plus-outline")
    add("zoom_out", "S&maller Text", partial(zoom, -1), "magnify-minus-outline")
    add("zoom_reset", "&Usual Text Size", partial(zoom, None))
    rules.editor.zoomed.connect(zoom)
    zoom(0)


def _remembered(name: str, default: int) -> int:
    try:
        return int(str(QSettings().value(f"editor/{name}", default)))
    except ValueError:
        return default
