"""Showing a rendered text with Qt's rich text, in the theme's colours."""

from string import Template

from PySide6.QtGui import QTextDocument

from pcru_studio.evaluation.presentation.rendering import Rendering
from pcru_studio.gui import theme

# Sizes are by name, so that they follow the widget's font.
_STYLE = Template("""
p, ul, ol, dl, pre, blockquote, table { margin-top: 6px; margin-bottom: 6px; }
ul ul, ul ol, ol ul, ol ol { margin-top: 0; margin-bottom: 0; }
h1, h2, h3, h4, h5, h6 { margin-top: 10px; margin-bottom: 4px; font-size: medium; }
h1 { font-size: x-large; }
h2 { font-size: large; }
a { color: $accent; text-decoration: underline; }
blockquote { margin-left: 18px; margin-right: 0; color: $muted; }
code, pre { font-family: $code; }
pre { white-space: pre-wrap; }
hr { background-color: $line; }
table { border-collapse: collapse; }
th, td { padding: 2px 8px; border: 1px solid $line; }
""")
_INDENT = 24  # pixels, of a list


def is_long(rendering: Rendering | None) -> bool:
    """Whether a text has several blocks, and would not fit in the large type of a short one."""
    return rendering is not None and "\n" in rendering.plain


def show_html(document: QTextDocument, html: str) -> None:
    """Only for the safe HTML of a `Rendering`: Qt would load the files that any other names."""
    code = ", ".join(f'"{family}"' for family in theme.code_font().families())
    document.setDefaultStyleSheet(_STYLE.substitute(vars(theme.current()), code=code))
    document.setIndentWidth(_INDENT)
    document.setHtml(html.replace("<th>", '<th align="left">'))
