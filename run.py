#!/usr/bin/env python3
"""Set up pCRU Studio in .venv beside this file, and run it.

    python run.py [PROJECT or GRAMMAR]   open the studio
    python run.py test [ARGUMENTS]       run the tests; the arguments go to pytest
    python run.py pcru ARGUMENTS         run the pcru command
    python run.py setup                  only install, with the developers' tools

The first run downloads the libraries. Later ones start at once, until pyproject.toml changes.
"""

# This file keeps to syntax that any Python can parse, so that an old one reaches the message.
import sys

if sys.version_info < (3, 11):
    sys.exit(
        "pCRU Studio needs Python 3.11 or newer, and this is Python %d.%d.\n"
        "Get one from https://www.python.org/downloads/ and run this again with it."
        % sys.version_info[:2]
    )

import hashlib
import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "pcru-installed.txt"
EXTRAS = ["", "[test]", "[dev]"]  # each includes those before it


def main(arguments):
    command, rest = arguments[:1], arguments[1:]
    if command in (["-h"], ["--help"]):
        sys.stdout.write(__doc__)
        return 0
    if command == ["setup"]:
        install("[dev]")
        return 0
    if command == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        return run("pytest", rest or ["--numprocesses", "auto", "--maxprocesses", "4"])
    install("")
    return run("pcru_studio.cli", rest) if command == ["pcru"] else run("pcru_studio", arguments)


def install(extras):
    # An editable install records the folder, so a checkout that has moved is installed again.
    state = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    current = [state + each for each in EXTRAS[EXTRAS.index(extras) :]]
    if not succeeds("-c", "import sys; sys.exit(sys.version_info < (3, 11))"):
        create()
    elif STAMP.is_file() and STAMP.read_text() in current:
        return
    if not succeeds("-m", "pip", "--version") and not succeeds("-m", "ensurepip"):
        sys.exit(
            "This Python cannot put pip in a virtual environment. On Debian or Ubuntu:\n"
            "    sudo apt install python%d.%d-venv" % sys.version_info[:2]
        )
    sys.stderr.write("Installing pCRU Studio in %s. This can take a few minutes.\n" % VENV)
    STAMP.unlink(missing_ok=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Standard output is kept for the results of `pcru`.
    if subprocess.call(pip + ["--editable", "." + extras], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip says why above. It needs a network connection.")
    STAMP.write_text(state + extras)


def create():
    try:
        import venv
    except ImportError:
        sys.exit(
            "This Python has no venv module. On Debian or Ubuntu:\n"
            "    sudo apt install python%d.%d-venv" % sys.version_info[:2]
        )
    if (VENV / "pyvenv.cfg").is_file():  # its Python is gone, or too old
        shutil.rmtree(VENV)
    venv.create(VENV, symlinks=os.name != "nt")


def succeeds(*arguments):
    try:
        return subprocess.run([PYTHON] + list(arguments), capture_output=True).returncode == 0
    except OSError:
        return False


def run(module, arguments):
    # Before 3.13, Python can misread an editable install's path if it has letters beyond ASCII.
    paths = [str(ROOT), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    command = [str(PYTHON), "-P", "-m", module] + arguments
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except OSError as error:
        sys.exit("pCRU Studio cannot be set up in %s: %s" % (VENV, error))
    except KeyboardInterrupt:
        sys.exit(130)
