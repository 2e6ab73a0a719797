"""pCRU Studio's Python API. Only the names in `__all__` are public; all modules are internal.

Each name is imported on first use, so a program that only generates loads nothing that trains.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pcru_studio import wind as _wind  # noqa: F401  (registers itself)
from pcru_studio.evaluation import baselines as _baselines  # noqa: F401  (so do they)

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

if TYPE_CHECKING:
    from pcru_studio.api import check, expand, load_corpus, parse, train
    from pcru_studio.engine.corpus.rows import Row
    from pcru_studio.engine.errors import PcruError
    from pcru_studio.engine.loading import load_grammar
    from pcru_studio.engine.model.generator import Model
    from pcru_studio.engine.systems.model_file import load_model, save_model
    from pcru_studio.evaluation.metrics import score
else:
    _MODULES = {
        **dict.fromkeys(["check", "expand", "load_corpus", "parse", "train"], "api"),
        "Row": "engine.corpus.rows",
        "PcruError": "engine.errors",
        "load_grammar": "engine.loading",
        "Model": "engine.model.generator",
        **dict.fromkeys(["load_model", "save_model"], "engine.systems.model_file"),
        "score": "evaluation.metrics",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = found = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
        return found

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
