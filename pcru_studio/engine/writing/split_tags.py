"""The check that each tag is whole in one string, since a word is escaped and matched alone."""

from collections.abc import Iterator

from pcru_studio.engine.corpus.markup import markup_of, unclosed_tag
from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Terminal, flattened


def find_split_tags(grammar: Grammar) -> Iterator[Diagnostic]:
    if not (markup := markup_of(grammar.output)):
        return
    example = '"<a href=\\"{url}\\">"' if markup == "html" else '"]({url})"'
    for rule, span in zip(grammar.rules, grammar.spans, strict=True):
        for item in (each for each in flattened(rule.right) if isinstance(each, Terminal)):
            own = "".join(part if isinstance(part, str) else "x" for part in item.parts)
            if unclosed_tag(own, markup):
                message = f"{item} opens markup that it does not close. Keep it in one string"
                yield Diagnostic("error", span, f"{message}, with its values, as in {example}.")
