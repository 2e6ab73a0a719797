"""The formatter. It changes only the spaces between lexemes, and the number of blank lines."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from rich.cells import cell_len

from pcru_studio.engine.errors import GrammarError
from pcru_studio.engine.syntax.nodes import Node
from pcru_studio.engine.syntax.statements import parse_file

MOST_BLANK_LINES = 2
WIDEST_ALIGNED = 40  # a longer left side would push its neighbours' words off the screen
WIDEST_COMMENTED = 72


@dataclass(frozen=True)
class _Row:
    """A line: the left side of a statement, if it starts one, and the rest from its mark on."""

    kind: str = ""  # of the statement; empty for a line with no code
    left: str = ""
    right: str = ""
    comment: str = ""

    @property
    def aligned(self) -> bool:
        """Whether the row's arrow or `=` lines up with its neighbours'."""
        return bool(self.left and self.right) and cell_len(self.left) <= WIDEST_ALIGNED


def format_text(text: str, file: str = "untitled.pcru") -> str:
    """One file, laid out. A `GrammarError` lists its syntax errors; other errors do no harm."""
    document = parse_file(file, text)
    if document.diagnostics:
        raise GrammarError(document.diagnostics)
    written = [line.rstrip() for line in text.split("\n")]
    rows = [_Row(comment=line) for line in written]
    for statement in document.statements:
        for line in statement.lines:
            comment = written[line.number - 1][line.node.end :].strip()
            rows[line.number - 1] = _Row(statement.kind, *_sides(line.node), comment)
    lines = _with_comments(list(_with_marks(rows)))
    kept = (
        line
        for has_text, run in groupby(lines, bool)
        for line in list(run)[: None if has_text else MOST_BLANK_LINES]
    )
    result = "\n".join(kept).strip("\n")
    return result and result + "\n"


def _with_marks(rows: Sequence[_Row]) -> Iterator[_Row]:
    """Each row with all of its code on the left, and the marks in their columns."""
    depth = 0
    for row, width in zip(rows, _widths(rows, lambda row: row.aligned), strict=True):
        code = row.left + row.right
        if row.left and row.right:
            code = f"{_padded(row.left, width)} {row.right}"
            depth = _bar_column(len(code) - len(row.right), code) if row.aligned else 3
        elif row.left:
            depth = 3
        elif row.right.startswith("|"):
            code = " " * depth + row.right
        elif row.right:
            code = f"  {row.right}"
            depth = _bar_column(2, code)
        yield replace(row, left=code, right="")


def _bar_column(mark: int, code: str) -> int:
    """The column for a continuation's bar: under the last character of the mark above."""
    return cell_len(code[:mark]) + code.startswith("->", mark)


def _with_comments(rows: Sequence[_Row]) -> Iterator[str]:
    widths = _widths(rows, lambda r: bool(r.comment) and cell_len(r.left) <= WIDEST_COMMENTED)
    for row, width in zip(rows, widths, strict=True):
        if row.left and row.comment:
            yield f"{_padded(row.left, width)}  {row.comment}"
        else:
            yield row.left + row.comment


def _widths(rows: Sequence[_Row], counts: Callable[[_Row], bool]) -> Iterator[int]:
    """For each row, the widest left side that counts among the unbroken run of its kind."""
    for _, group in groupby(rows, lambda row: row.kind):
        run = list(group)
        yield from [max((cell_len(row.left) for row in run if counts(row)), default=0)] * len(run)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def _sides(node: Node) -> tuple[str, str]:
    kind, parts = node.kind.removeprefix("more_"), list(map(_written, node.children))
    if kind in ("output", "say"):
        return f"{kind} {', '.join(parts)}", ""
    if kind not in ("rule", "input", "type", "relation", "let", "table"):
        return " ".join([kind, *parts]), ""
    left, after = "", node.start
    if kind == node.kind:
        left = " ".join(
            [f"{kind} ".removeprefix("rule ") + parts.pop(0), *map(_written, node.guard)]
        )
        after = (node.children[0], *node.guard)[-1].end
    rest = node.text[after - node.start :].lstrip()
    mark = "->" if rest.startswith("->") else rest[:1]
    joint = " | " if kind in ("rule", "relation") else " "
    return left, f"{mark} {joint.join(parts)}".rstrip()


def _written(node: Node) -> str:
    parts = list(map(_written, node.children))
    match node.kind:
        case "nonterminal" | "template":
            return f"{parts[0]}({', '.join(parts[1:])})" if parts[1:] else parts[0]
        case "terminal_relation":
            return f"{parts[0]}{', '.join(parts[1:])})"
        case "alternative" | "form" | "logic" | "sum" | "relating":
            return " ".join(parts)
        case "marks":
            return f"[{', '.join(parts)}]"
        case "members":
            return " | ".join(parts)
        case "exceptions":
            return f"except {' | '.join(parts)}"
        case "RANGE":
            return "".join(node.text.split())
        case "difference":
            return " - ".join(parts)
        case "separator":
            return f"split {parts[0]}"
        case "each":
            heading = 1 + (node.children[1].kind == "separator")
            return f"each {' '.join(parts[:heading])} ({' '.join(parts[heading:])})"
        case "WORD" | "STRING" | "COMPUTED":
            return _with_placeholders(node)
        case "repeat":
            keyword, *source, body = parts
            return f"{{{keyword} {', '.join(source)}".rstrip() + f": {body}}}"
        case "when" | "otherwise" | "not":
            return " ".join([node.kind, *parts])
        case "says":
            # Its fields are joined with commas or with `and`.
            gaps = (
                node.text[a.end - node.start : b.start - node.start]
                for a, b in pairwise(node.children)
            )
            joints = ("says ", *(", " if "," in gap else " and " for gap in gaps))
            return "".join(joint + part for joint, part in zip(joints, parts, strict=True))
        case "negative":
            return node.text[0] + parts[0]
        case "member":
            return ".".join(parts)
        case "index":
            return f"{parts[0]}[{parts[1]}]"
        case "call":
            return f"{parts[0]}({', '.join(parts[1:])})"
        case "bracketed" | "items":
            return f"{node.text[0]}{', '.join(parts)}{node.text[-1]}"
        case "clause":
            return f"{parts[0]} {parts[1]} {', '.join(parts[2:])}"
    return node.text


def _with_placeholders(node: Node) -> str:
    text, done = "", 0
    for placeholder in node.children:
        inner = _written(placeholder.children[0])
        # In a string, `{"` would be a brace and then the string's end.
        if node.kind == "STRING" and inner.startswith('"'):
            inner = f" {inner} "
        text += f"{node.text[done : placeholder.start - node.start]}{{{inner}}}"
        done = placeholder.end - node.start
    return text + node.text[done:]
