"""The light and dark themes. Every colour in the window comes from here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from pcru_studio.engine.bundled import folder
from pcru_studio.evaluation.reports.colours import CORPUS_COLOUR, MODE_COLOURS


@dataclass(frozen=True)
class Theme:
    name: str
    # Backgrounds
    window: str
    surface: str
    raised: str
    selection: str
    good_tint: str
    warning_tint: str
    error_tint: str
    # Inks: colours for text, each readable on every background
    text: str
    muted: str
    accent: str
    good: str
    warning: str
    error: str
    keyword: str
    nonterminal: str
    variable: str
    literal: str
    field: str
    function: str
    # The rest
    on_accent: str
    border: str
    line: str
    bar: str
    disabled: str


LIGHT = Theme(
    name="light",
    window="#e9edf3",
    surface="#ffffff",
    raised="#f5f7fa",
    selection="#dbe8fd",
    good_tint="#e0f3e7",
    warning_tint="#fdf0cf",
    error_tint="#fde6e3",
    text="#1a2332",
    muted="#566274",
    accent="#1d5bc6",
    good="#146c3c",
    warning="#825400",
    error="#b3261e",
    keyword="#8a2bb0",
    nonterminal="#1d4fa8",
    variable="#9c4208",
    literal="#0b6b62",
    field="#a81a67",
    function="#56620a",
    on_accent="#ffffff",
    border="#d3dae4",
    line="#8793a5",
    bar="#5b8fe6",
    disabled="#98a2b1",
)
DARK = Theme(
    name="dark",
    window="#12161d",
    surface="#1b212b",
    raised="#222a36",
    selection="#263c5f",
    good_tint="#1b382b",
    warning_tint="#3d3217",
    error_tint="#46252a",
    text="#e4e9f1",
    muted="#a3afc1",
    accent="#82b3ff",
    good="#6fd49b",
    warning="#f0c160",
    error="#ff9c94",
    keyword="#d9a3f5",
    nonterminal="#8dbbff",
    variable="#f5b07c",
    literal="#6ed3c5",
    field="#ff9fcf",
    function="#cdd97a",
    on_accent="#0d1626",
    border="#323c4c",
    line="#6d7b91",
    bar="#4f86df",
    disabled="#667285",
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}

_current = LIGHT


def current() -> Theme:
    return _current


def colour(role: str) -> QColor:
    """The current colour for a field of `Theme`."""
    return QColor(getattr(_current, role))


def mode_colour(mode: str) -> QColor:
    return QColor(MODE_COLOURS.get(mode, CORPUS_COLOUR))


def code_font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setFamilies(["Cascadia Mono", "Menlo", "Consolas", "DejaVu Sans Mono", font.family()])
    font.setStyleHint(QFont.StyleHint.Monospace)
    font.setPointSizeF(QApplication.font().pointSizeF())
    return font


@contextmanager
def applied_after(theme: Theme) -> Iterator[None]:
    """Put off the style sheet until the window is built, or every nesting restyles a widget."""
    global _current
    _current = theme
    QApplication.setStyle("Fusion")
    QApplication.setPalette(_palette(theme))
    yield
    apply(theme, restyle=False)


def apply(theme: Theme, *, restyle: bool = True) -> None:
    """Switch theme. A widget that keeps colours of its own has a `restyle` method to renew them."""
    global _current
    _current = theme
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    resources = folder("resources")
    sheets = sorted((resources / "styles").glob("*.qss"))
    sheet = Template("".join(path.read_text("utf-8") for path in sheets)).substitute(
        asdict(theme),
        icons=(resources / "icons").as_posix(),
        **{
            name: f"{application.font().pointSizeF() * scale:.1f}pt"
            for name, scale in (("normal", 1), ("large", 1.2), ("huge", 2))
        },
    )
    if application.styleSheet() == sheet:
        return
    if restyle and not application.styleSheet():
        application.setStyle("Fusion")
    # Replacing a sheet restyles a widget once for each of its ancestors; setting one does not.
    application.setStyleSheet("")
    application.setPalette(_palette(theme))
    application.setStyleSheet(sheet)
    for widget in application.allWidgets() if restyle else ():
        if renew := getattr(widget, "restyle", None):
            renew()


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    palette = QPalette(QColor(theme.raised), QColor(theme.window))
    for part, value in {
        **dict.fromkeys(inks, theme.text),
        role.Base: theme.surface,
        role.AlternateBase: theme.raised,
        role.ToolTipBase: theme.surface,
        role.Highlight: theme.selection,
        role.PlaceholderText: theme.muted,
        role.Link: theme.accent,
        role.Accent: theme.accent,
    }.items():
        palette.setColor(part, QColor(value))
    for part in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor(theme.disabled))
    return palette
