"""`pcru`: the studio's work with no display. Each command has a module."""

import os
import sys
from collections.abc import Sequence

from pcru_studio.engine.errors import GrammarError, PcruError
from pcru_studio.engine.garbage_collection import seldom_collected
from pcru_studio.engine.libraries import needing_libraries
from pcru_studio.engine.protected_files import protecting_inputs
from . import console

INTERRUPTED = 130


@seldom_collected()
@protecting_inputs()
def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status. Whatever goes wrong becomes a message."""
    console.prepare_streams()
    try:
        try:
            with needing_libraries("this"):
                _run(sys.argv[1:] if arguments is None else arguments)
        finally:
            sys.stdout.flush()
        return 0
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except GrammarError as error:
        console.say_on_stderr(*map(str, error.diagnostics))
    except PcruError as error:
        console.say_on_stderr(*f"pcru: {error}".splitlines())
    except MemoryError:
        console.say_on_stderr("pcru: there is not enough memory. Try a smaller corpus or input.")
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            console.say_on_stderr(f"pcru: {error}")
        _drop_output()
    except Exception as error:
        if os.environ.get("PCRU_DEBUG"):
            raise
        console.say_on_stderr(
            f"pcru: internal error: {error!r}. Please report it; PCRU_DEBUG=1 shows where it is."
        )
    return 1


def _run(given: Sequence[str]) -> None:
    """The commands are imported here, so that an early Ctrl-C is caught too."""
    match given:
        case ["serve", model] if not model.startswith("-"):
            # There is nothing to parse, and typer's parsing would keep 10 MB for the server's life.
            from .serve import serve

            serve(model)
        case _:
            from .app import make_app

            make_app(*given[:1])(args=given, prog_name="pcru", windows_expand_args=False)


def _drop_output() -> None:
    """Discard what cannot be written, or Python's flush at exit would print a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
