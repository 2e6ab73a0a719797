import io
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

import pytest

from pcru_studio.cli import main

FILES = {
    "sky.pcru": """\
input slots -> Report(sky)
type Sky = sun | rain
start Report(Sky)
Report(Sky) -> Lead Word(Sky)
Lead -> expect | "it brings" | ""
Word(sun) -> sun
Word(rain) -> rain | showers
""",
    "sky.csv": """\
input,text,author
sky[sun],it brings sun,A
sky[rain],it brings showers,A
sky[sun],expect sun,B
sky[sun],expect rain,B
sky[rain],hail,B
sky[rain],it brings showers,A
""",
}


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    """Each test works in a folder of its own, which starts with a grammar and a corpus."""

    def write(name, text):
        Path(name).write_text(text, encoding="utf-8")
        return name

    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        write(name, text)
    return write


@pytest.fixture
def pcru(capsys, monkeypatch):
    monkeypatch.setenv("PCRU_DEBUG", "1")
    return lambda *arguments: Result(main(arguments), *capsys.readouterr())


@pytest.fixture
def spawn():
    """Start `pcru` in a process of its own, with pipes for its output."""

    def spawn(*arguments, **environment):
        return subprocess.Popen(
            [sys.executable, "-m", "pcru_studio.cli", *arguments],
            env={**os.environ, **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    # A shell's background jobs ignore Ctrl-C, and would hand that on.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield spawn
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def browser(tmp_path):
    """Headless Chromium, which downloads into the test's folder."""
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (driver := shutil.which("chromedriver")):
        pytest.skip("chromedriver is not installed")
    options = webdriver.ChromeOptions()
    for flag in "--headless=new", "--disable-background-networking":
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # it will not start as root with its sandbox
        options.add_argument("--no-sandbox")
    options.add_experimental_option("prefs", {"download.default_directory": str(tmp_path)})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as started:
        yield started


class Conversation(subprocess.Popen):
    def exchange(self, sent, lines=1):
        """Send bytes and read so many lines, with standard input still open."""
        self.stdin.write(sent)
        self.stdin.flush()
        return [self.stdout.readline().decode().rstrip("\r\n") for _ in range(lines)]

    def finish(self, sent=b""):
        """Close standard input. Gives the status, and the rest of both streams."""
        out, err = self.communicate(sent)
        return self.returncode, out, err


@pytest.fixture
def converse(spawn):  # which lets Ctrl-C through
    """Start `pcru` with pipes for all three streams, buffered as they are for a user."""
    watches = []

    def converse(*arguments, **environment):
        inherited = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
        process = Conversation(
            [sys.executable, "-m", "pcru_studio.cli", *arguments],
            env=inherited | environment,
            **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
        )
        # An answer that never comes must fail the test, and not hang it.
        watches.append(threading.Timer(120, process.kill))
        watches[-1].start()
        return process

    yield converse
    for watch in watches:
        watch.cancel()


@pytest.fixture
def piping(pcru, monkeypatch):
    """Run `pcru` with a text or bytes on its standard input."""

    def piping(sent, *arguments):
        data = sent.encode() if isinstance(sent, str) else sent
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return pcru(*arguments)

    return piping
