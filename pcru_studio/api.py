"""The public functions that are shorthand for several steps of the engine."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from pcru_studio.engine.bundled import find_corpus
from pcru_studio.engine.corpus import files
from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.expansion.expander import Expansion
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.libraries import needing_libraries
from pcru_studio.engine.model.generator import Input, Model
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.progress import no_progress
from pcru_studio.engine.systems.registry import System, system_kind
from pcru_studio.engine.treebank.parse import Parse
from pcru_studio.engine.treebank.treebanker import Treebanker

_treebanker = lru_cache(maxsize=2)(Treebanker)


@needing_libraries("Checking this grammar")
def check(grammar: str | Path) -> list[Diagnostic]:
    """Every error and warning in a grammar file, or in a bundled grammar."""
    from pcru_studio.authoring.checks.warnings import check_file  # only authors need it

    return list(check_file(grammar).diagnostics)


def load_corpus(
    path: str | Path,
    *,
    input_column: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
) -> Corpus:
    """The rows of a corpus file. What is not given is worked out from the file."""
    mapping = files.ColumnMapping(input_column, text_column, encoding, sheet, decimal)
    return files.load_corpus(find_corpus(path), mapping)


def parse(grammar: Grammar, row: Row | str, *, raw: bool = False) -> Parse:
    """The derivations of a row against its input, or of a bare text from `start`."""
    return _treebanker(grammar).parse(Row(row) if isinstance(row, str) else row, raw=raw)


def expand(grammar: Grammar, input: Input = "") -> Expansion:
    """All that an input can become: `count()` its derivations, or list its `realisations()`."""
    model = Model(grammar)
    return model.expander.expand(model.form(input))


@needing_libraries("Training this model")
def train(
    grammar: Grammar,
    corpus: Corpus | Iterable[Row],
    *,
    raw: bool = False,
    ngram_order: int = 2,
    decision_maker: str = "paper",
    estimator: str = "equal",
    system: str = "pcru",
) -> System:
    """A generator that writes as the corpus does. The default system gives a `Model`."""
    rows = corpus.rows if isinstance(corpus, Corpus) else tuple(corpus)
    settings = Settings(raw, ngram_order, decision_maker, estimator)
    return system_kind(system).train(grammar, rows, settings, no_progress)
