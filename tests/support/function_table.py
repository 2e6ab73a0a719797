"""The manual's table of functions. `python -m tests.support.function_table` writes it again."""

import re
from pathlib import Path

from pcru_studio.engine.expressions.registry import FUNCTIONS

PAGE = Path(__file__).parents[2] / "docs" / "functions.md"


def updated(page):
    rows = (
        f"| `{f.signature}` | {f.help} | `{f.example}` | {f.result} |\n" for f in FUNCTIONS.values()
    )
    table = "| Function | Gives | Example | Result |\n| --- | --- | --- | --- |\n" + "".join(rows)
    return re.sub(r"\| Function \|.*\n(\|.*\n)*", lambda _: table, page, count=1)


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text("utf-8")), "utf-8")
