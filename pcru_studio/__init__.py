"""pCRU Studio's Python API. Only the names in `__all__` are public; all modules are internal."""

from pcru_studio import wind as _wind  # noqa: F401  (registers its reader)
from pcru_studio.api import check, expand, load_corpus, parse, train
from pcru_studio.authoring.check import load_grammar
from pcru_studio.corpus.rows import Row
from pcru_studio.errors import PcruError
from pcru_studio.metrics import score
from pcru_studio.model.generator import Model
from pcru_studio.systems.model_file import load_model, save_model

__all__ = [
    "Model",
    "PcruError",
    "Row",
    "check",
    "expand",
    "load_corpus",
    "load_grammar",
    "load_model",
    "parse",
    "save_model",
    "score",
    "train",
]
