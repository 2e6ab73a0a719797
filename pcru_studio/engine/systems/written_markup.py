"""Which markup a system's texts are in."""

from pcru_studio.engine.corpus.markup import Markup, markup_of
from .registry import System


def written_markup(system: System) -> Markup:
    """A system that uses no rules escapes nothing, so it has none."""
    return markup_of(system.grammar.output) if system.rule_model else ""
