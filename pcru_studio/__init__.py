"""pCRU Studio's Python API. Only the names in `__all__` are public; all modules are internal."""

from pcru_studio import wind as _wind  # noqa: F401  (registers itself)
from pcru_studio.api import check, expand, load_corpus, parse, train
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.loading import load_grammar
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.systems.model_file import load_model, save_model
from pcru_studio.evaluation import baselines as _baselines  # noqa: F401  (so do they)
from pcru_studio.evaluation.metrics import score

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
