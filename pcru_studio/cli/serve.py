"""`pcru serve`"""

import sys

from pcru_studio.engine.systems.model_file import load_model
from pcru_studio.engine.systems.serving import serve_lines
from . import options
from .sources import model_path


def serve(model: options.ModelName) -> None:
    """Answer each line of JSON on standard input with one on standard output.

    A request is {"input", "mode", "seed", "variants"}, all but the first optional. Its answer is
    {"text"}, {"texts"} or {"error"}. A bad line never stops the server.
    """
    serve_lines(load_model(model_path(model)), sys.stdin.buffer, sys.stdout.buffer)
