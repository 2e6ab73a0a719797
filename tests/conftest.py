import os
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # where Qt finds no fonts offscreen, and draws every letter as a wide box
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
# So that a process which a test starts in another folder runs this checkout, installed or not.
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")])
)

NO_QT = pytest.StashKey[str]()


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """pytest-qt ends the whole run if Qt cannot load, so take it out before it starts."""
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        from pcru_studio.gui.launcher import advice, missing_packages

        config.stash[NO_QT] = advice(str(error), missing_packages())
        config.pluginmanager.set_blocked("pytest-qt")


def pytest_ignore_collect(collection_path, config):
    if NO_QT in config.stash and collection_path == Path(__file__).parent / "gui":
        return True
    return None


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """The crawls take minutes, so they start first and no process is left with one at the end."""
    yield
    items.sort(key=lambda item: item.path.name != "test_every_control.py")


def pytest_terminal_summary(terminalreporter, config):
    if NO_QT in config.stash:
        terminalreporter.section("the window's tests were not run", yellow=True)
        terminalreporter.line(config.stash[NO_QT])


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora and oracles, which is not part of the project."""
    if not os.environ.get("PCRU_DATA"):
        pytest.skip("PCRU_DATA does not name the folder of real data")
    return Path(os.environ["PCRU_DATA"])
