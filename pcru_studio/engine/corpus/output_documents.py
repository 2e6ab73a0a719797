"""Writing texts one after another: as plain text, as Markdown, or as an HTML page."""

import html
import re
from collections.abc import Iterable
from typing import IO

from .markup import Markup
from .text_html import as_html

_WHOLE_PAGE = re.compile(r"\s*<(?:!doctype|html)\b", re.IGNORECASE)
_CHARSET = re.compile(r"<meta\b[^>]*charset", re.IGNORECASE)
_TOP = """\
<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; }}
body {{ max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 sans-serif; }}
article + article {{ margin-top: 1rem; padding-top: 1rem; border-top: 1px solid #8886; }}
table {{ border-collapse: collapse; }}
th, td {{ padding: .2rem .6rem; border: 1px solid #8886; }}
</style>
</head>
<body>
"""


def write_lines(file: IO[str], texts: Iterable[str], *, spaced: bool) -> None:
    """Each text with a line end and, if `spaced`, an empty line between two."""
    for at, text in enumerate(texts):
        file.write("\n" if at and spaced else "")
        file.write(text if text.endswith("\n") else text + "\n")


def write_page(file: IO[str], title: str, texts: Iterable[str], markup: Markup, count: int) -> None:
    """One page with an article for each text. An only text that is a whole page stays as it is."""
    if count == 1 and markup == "html":
        texts = [only] = list(texts)
        if _WHOLE_PAGE.match(only):
            file.write(("" if _CHARSET.search(only) else "\ufeff") + only + "\n")
            return
    file.write(_TOP.format(title=html.escape(title)))
    for text in texts:
        file.write(f"<article>\n{as_html(text, markup).strip()}\n</article>\n")
    file.write("</body>\n</html>\n")
