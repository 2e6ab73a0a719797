"""A starter for data that has no texts: a plain sentence for each field."""

from pcru_studio.engine.wording import counted
from .data_fields import DataField
from .examples import Examples
from .grammar_text import TEXT, grammar_text, review_note
from .last_resorts import plain_sentences
from .rule_syntax import RuleLine
from .style import TextStyle
from .top_rules import LATER
from .value_formats import CopyFormat
from .words import Slot

NOTE = (
    "There were no texts to learn from, so each sentence is made of its field's name. Reword them."
)


def starter_text(
    source: str, examples: Examples, fields: dict[str, DataField], style: TextStyle
) -> tuple[str, int]:
    """The grammar, and how many rules it has."""
    lines = [RuleLine(TEXT, (f"{{rest: {LATER}}}",))]
    for name, field in fields.items():
        slot = Slot.of(CopyFormat(name, (("date",),) if field.is_dated else ()), "", fields)
        first, *others = plain_sentences(LATER, slot, field.label, fields, style, ".")
        lines += [first._replace(opens_group=len(lines) == 1), *others]
    text = grammar_text(
        [f"A starter for the {counted(len(examples.rows), 'row')} of {source}.", review_note(NOTE)],
        examples.reader.name,
        style,
        [field.split_line for field in fields.values() if field.separator],
        [field.syntax for field in fields.values()],
        {"Sentences": lines},
    )
    return text, len(lines)
