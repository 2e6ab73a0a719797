"""Loading a grammar, with every error in it. The warnings are in `authoring/checks`."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .bundled import find_grammar
from .corpus.lexicon_file import lexicon_text
from .errors import Diagnostic, FileError, GrammarError
from .garbage_collection import collected_once
from .grammar.base_generator import Grammar
from .grammar.terms import Rule, nonterminals
from .records.readers import READERS, SEQUENCE_FIELDS
from .storage import MEGABYTE, read_text
from .syntax.build import build_grammar
from .syntax.statements import Document, Opener, read_document
from .treebank.cycles import find_cycles
from .writing.split_tags import find_split_tags

MAX_GRAMMAR = 20 * MEGABYTE

FindWarnings = Callable[[Grammar, Document, Sequence[Diagnostic]], Sequence[Diagnostic]]
"""Takes the rules that can be checked, and the problems that are known already."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Checked:
    grammar: Grammar | None  # None if any diagnostic is an error
    diagnostics: tuple[Diagnostic, ...]  # in file order
    document: Document

    def require(self) -> Grammar:
        if self.grammar is None:
            raise GrammarError([d for d in self.diagnostics if d.severity == "error"])
        return self.grammar


def load_file(path_or_name: str | Path, warnings: FindWarnings | None = None) -> Checked:
    """Load a file or a bundled grammar. Diagnostics name files by path."""
    path = find_grammar(path_or_name)
    checked = load_text(read_text(path, MAX_GRAMMAR), path, warnings=warnings)
    located = (
        replace(d, span=replace(d.span, file=str(path.parent / d.span.file)))
        for d in checked.diagnostics
    )
    return replace(checked, diagnostics=tuple(located))


def load_text(
    text: str,
    path: Path = Path("untitled.pcru"),
    unsaved: Mapping[str, str] | None = None,
    warnings: FindWarnings | None = None,
) -> Checked:
    """Load a text that stands for the file at a path. Spans name files relative to its folder.

    An included file that is in `unsaved` is taken from there. Without `warnings` it is quick,
    and looks for cycles only if nothing else is wrong.
    """

    def included(name: str) -> str:
        if unsaved and name in unsaved:
            return unsaved[name]
        return read_text(path.parent / name, MAX_GRAMMAR)

    def table(name: str) -> str:
        if not path.exists() and not (path.parent / name).exists():
            raise FileError(f"{name} is looked for beside the grammar, so save the grammar first.")
        return lexicon_text(path.parent / name)

    return _load(path.name, text, included, table, warnings)


def load_sources(sources: Mapping[str, str]) -> Checked:
    """Load a grammar whose `files` are all given, the main one first."""

    def given(name: str) -> str:
        if name not in sources:
            raise FileError(f"{name} is not among the grammar's files.")
        return sources[name]

    return _load(*next(iter(sources.items())), given, given, None)


def load_grammar(path_or_name: str | Path) -> Grammar:
    """The grammar in a file, or the bundled one of that name."""
    return load_file(path_or_name).require()


@collected_once()
def _load(
    name: str, text: str, opener: Opener, open_table: Opener, warnings: FindWarnings | None
) -> Checked:
    document = read_document(name, text, opener)
    fields = {n: r.fields and (*r.fields, *SEQUENCE_FIELDS) for n, r in READERS.items()}
    grammar = build_grammar(document, fields, open_table)
    diagnostics = [*document.diagnostics, *find_split_tags(grammar)]
    has_errors = any(diagnostic.severity == "error" for diagnostic in diagnostics)
    if warnings or not has_errors:
        checkable, described = (
            _checkable_part(grammar, document) if has_errors else (grammar, document)
        )
        diagnostics += find_cycles(checkable)
        diagnostics += warnings(checkable, described, diagnostics) if warnings else ()
    files = list(document.sources)
    diagnostics.sort(key=lambda d: (files.index(d.span.file), d.span))
    failed = any(diagnostic.severity == "error" for diagnostic in diagnostics)
    _log.info("Loaded %s: %d rules, %d problems", name, len(grammar.rules), len(diagnostics))
    return Checked(None if failed else grammar, tuple(diagnostics), document)


def _checkable_part(grammar: Grammar, document: Document) -> tuple[Grammar, Document]:
    """The grammar without the rules that misuse a relation, so that the rest can be checked."""
    arities = {relation: grammar.arity(relation) for relation in grammar.relations}

    def is_sound(rule: Rule) -> bool:
        for call in nonterminals((rule.left, *rule.right)):
            if arities.get(call.relation) != len(call.arguments):
                return False
        return True

    kept = [index for index, rule in enumerate(grammar.rules) if is_sound(rule)]
    if len(kept) == len(grammar.rules):
        return grammar, document
    dropped = [grammar.rules[index] for index in set(range(len(grammar.rules))).difference(kept)]
    document = replace(
        document,
        origins=[document.origins[index] for index in kept],
        incomplete=document.incomplete | {rule.left.relation for rule in dropped},
        mentioned=document.mentioned | {n.relation for r in dropped for n in nonterminals(r.right)},
    )
    rules, spans = tuple(grammar.rules[i] for i in kept), tuple(grammar.spans[i] for i in kept)
    return replace(grammar, rules=rules, spans=spans), document
