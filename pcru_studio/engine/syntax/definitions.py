"""The `language`, `table`, `let` and `say` lines."""

import csv
import io
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from pcru_studio.engine.errors import InputError, PcruError
from pcru_studio.engine.expressions.formats import language_names, locale_name
from pcru_studio.engine.grammar.expression import Expression, FieldName, Let, field_path
from pcru_studio.engine.grammar.lexicon import LexiconTable, text_key
from pcru_studio.engine.grammar.terms import Variable
from pcru_studio.engine.records.fields import field_key, key_of
from .expression_builder import MAX_DEPTH, Definitions, ExpressionBuilder, Typed
from .hints import closest, did_you_mean
from .literals import LiteralError
from .nodes import Node
from .statements import Document, Line, Opener, included_name

MAX_SAY = 1_000


def read_definitions(document: Document, open_table: Opener) -> Definitions:
    definitions = Definitions(_language(document), tables=_tables(document, open_table))
    lines: dict[str, Line] = {}
    for line in document.lines_of("let"):
        name = line.node.children[0]
        if lines.setdefault(field_key(name.text), line) is not line:
            document.error(line.span(name), f"There is a let {name.text} already.")
    for key in _used_first(lines, document):
        line = lines[key]
        try:
            built = ExpressionBuilder(definitions, _no_variable, key).build(line.node.children[1])
            if built.depth >= MAX_DEPTH:
                message = (
                    f"With the lets that it uses, this is over the limit of {MAX_DEPTH} levels."
                )
                raise LiteralError(line.node.children[1], message)
        except LiteralError as wrong:
            document.error(line.span(wrong.node), wrong.message, *wrong.better)
            built = Typed(FieldName(key, stored=True))
        definitions.lets[key] = built
    return definitions


def lets_of(document: Document, definitions: Definitions) -> dict[str, Let]:
    """The `let` lines, in the order in which they are written."""
    names = (line.node.children[0].text for line in document.lines_of("let"))
    lets = {}
    for name in names:
        if built := definitions.lets.get(field_key(name)):
            parts = built.expression.walk()
            replaces = any(isinstance(part, FieldName) and part.stored for part in parts)
            lets[field_key(name)] = Let(name, built.expression, replaces)
    return lets


def read_say(document: Document, definitions: Definitions) -> dict[str, Expression]:
    fields: dict[str, Expression] = {}
    for line in document.lines_of("say"):
        for node in line.node.children:
            try:
                field = ExpressionBuilder(definitions, _no_variable).build(node).expression
                if not (key := "_".join(map(key_of, field_path(field)))):
                    raise LiteralError(node, "say lists fields. Give this one a name with let.")
                if key in fields:
                    raise LiteralError(node, f"say has {field} already.")
                if len(fields) == MAX_SAY:
                    raise LiteralError(node, f"say is over the limit of {MAX_SAY:,} fields.")
                fields[key] = field
            except LiteralError as wrong:
                document.error(line.span(wrong.node), wrong.message, *wrong.better)
    return fields


def _no_variable(node: Node) -> Variable:
    better = node.text[0].lower() + node.text[1:]
    raise LiteralError(node, f"Only a rule has variables. For the field, write {better}.", better)


def _language(document: Document) -> str:
    if not (line := document.sole_line("language")):
        return "en"
    node = line.node.children[0]
    try:
        return locale_name(node.text)
    except InputError:
        codes = {name: code for code, name in language_names().items()}
        close = codes.get(closest(node.text, codes), "")
        hint = did_you_mean(close) or " Give its code, such as de or en_GB."
        document.error(line.span(node), f"There is no language {node.text}.{hint}", close)
        return "en"


def _tables(document: Document, open_table: Opener) -> dict[str, LexiconTable | None]:
    tables: dict[str, LexiconTable | None] = {}
    for line in document.lines_of("table"):
        name, target = line.node.children
        if name.text in tables:
            document.error(line.span(name), f"There is a table {name.text} already.")
        elif name.text[0].isupper() or name.text[0].isdigit():
            better = name.text.lower() if name.text[0].isupper() else ""
            document.error(
                line.span(name), "The name of a table starts with a small letter.", better
            )
        tables[name.text], file = None, included_name(line.file, target.text)
        document.table_files.append(file)
        try:
            if file in document.sources:
                raise PcruError(f"{file} holds rules, and is no table.")
            tables[name.text] = _table(file, open_table(file))
        except PcruError as error:
            document.error(line.span(target), str(error))
    return tables


def _table(file: str, text: str) -> LexiconTable:
    try:
        header, *lines = csv.reader(io.StringIO(text, newline=""))
    except (csv.Error, ValueError):
        raise PcruError(f"{file} cannot be read as a table.") from None
    if len(header) < 2 or any(len(cells) != len(header) for cells in lines):
        raise PcruError(f"{file}: a table needs a column of keys, and at least one more.")
    rows: dict[str, tuple[str, ...]] = {}
    for cells in map(tuple, lines):
        if not (key := text_key(cells[0])):
            shown = next(filter(None, cells), "")
            raise PcruError(f"{file}: the row with {shown!r} has no key in the column {header[0]}.")
        if rows.setdefault(key, cells)[1:] != cells[1:]:
            raise PcruError(
                f"{file}: two different rows have the key {cells[0]!r}, in the first column. "
                "Letter case does not count."
            )
    return LexiconTable(file, text, tuple(header), rows)


def _used_first(lines: Mapping[str, Line], document: Document) -> list[str]:
    uses = {
        key: [
            used
            for used in _names(line.node.children[1], document)
            if used in lines and used != key
        ]
        for key, line in lines.items()
    }
    while True:
        try:
            return [key for key in TopologicalSorter(uses).static_order() if key in uses]
        except CycleError as error:
            cycle = error.args[1][::-1]
            name = lines[cycle[0]].node.children[0]
            message = f"{name.text} is computed from itself: {' uses '.join(cycle)}."
            document.error(lines[cycle[0]].span(name), message)
            for key in set(cycle):
                del uses[key]


def _names(expression: Node, document: Document) -> Iterator[str]:
    """The keys of the fields in an expression. A table and its columns are none."""
    tables = {line.node.children[0].text for line in document.lines_of("table")}
    others: set[int] = set()
    for node in expression.walk():
        holder = node.children[0] if node.kind == "member" else node
        if holder.kind == "index" and holder.children[0].text in tables:
            others.add(holder.children[0].start)
            others.update([node.children[1].start] if holder is not node else [])
        elif node.kind == "FIELD" and node.start not in others:
            yield key_of(FieldName(node.text.strip("`"), node.text.startswith("`")))
