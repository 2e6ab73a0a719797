"""Answering requests from another program: one line of JSON out for each line in."""

import json
import logging
import re
from typing import BinaryIO

from pcru_studio.engine.errors import InputError, PcruError
from pcru_studio.engine.stream_lines import BadLine, stream_lines
from .registry import System, default_mode
from .requests import read_request

_BREAKS = re.compile(
    "[\x85\u2028\u2029]"
)  # JSON leaves them bare, and some readers end lines there
_log = logging.getLogger(__name__)


def serve_lines(system: System, requests: BinaryIO, answers: BinaryIO) -> None:
    """Answer each line at once, until the requests end."""
    for line in stream_lines(requests):
        answers.write(json_line(_answer(system, line)).encode("utf-8", "replace") + b"\n")
        answers.flush()


def json_line(content: object) -> str:
    written = json.dumps(content, ensure_ascii=False)
    return _BREAKS.sub(lambda found: f"\\u{ord(found[0]):04x}", written)


def _answer(system: System, line: str) -> dict[str, object]:
    try:
        if isinstance(line, BadLine):
            raise InputError(f"The line {line.problem}.")
        request = read_request(line)
        if request.variants is not None:
            return {"texts": system.variants(request.input, request.variants)}
        mode = request.mode or default_mode(system)
        return {"text": system.generate(request.input, mode, request.seed)}
    except PcruError as error:
        return {"error": str(error)}
    except MemoryError:
        return {"error": "There is not enough memory for this input."}
    except Exception as error:
        # Below a warning, since a client that never reads standard error would fill its pipe.
        _log.info("A request failed", exc_info=True)
        return {"error": f"Internal error: {error!r}. Please report it; -v shows where it is."}
