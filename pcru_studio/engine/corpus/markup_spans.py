"""A stretch of HTML or Markdown that a reader does not see as it is written.

Markup is looked for in whole texts, and also in the rules' words before they are joined. There
`VALUE` stands for each character of a value, and `EDGE` stands between two words.
"""

from typing import Literal, NamedTuple

VALUE, EDGE = "\ufffc", "\uffff"

MarkupKind = Literal[
    "tag",
    "block",  # a tag such as <p>
    "break",
    "image",  # or anything else that takes a word's place, such as <input>
    "hidden",  # a comment, or a script or style with its contents
    "character",  # an entity, or a backslash and its mark
    "emphasis",
    "code",  # the backticks around a code span
    "fence",  # those around a block of code
    "link",  # its "[", or its "](target)"
    "autolink",  # the "<" or ">" around an address
    "marker",  # what starts a heading, a bullet or a quotation
    "bar",  # between a table's cells
    "line",  # across the page, or under a heading
]


class MarkupSpan(NamedTuple):
    start: int
    end: int
    kind: MarkupKind
    side: int = 0  # 1 if it opens something, and -1 if it closes something
    shown: str = ""  # what a reader sees in its place
