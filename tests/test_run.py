"""The set-up script, and the test run itself on a machine where Qt cannot load."""

import ast
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture
def script(tmp_path, monkeypatch):
    """run.py in a checkout of its own, with pip's installs recorded and not made."""
    shutil.copy(ROOT / "run.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text("one")
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.installs, module.pip_status, module.has_pip = [], 0, True
    succeeds = module.succeeds

    def pip(command, **_):
        module.installs.append(command[-1])
        return module.pip_status

    monkeypatch.setattr(subprocess, "call", pip)
    module.succeeds = lambda *words: module.has_pip if words[0] == "-m" else succeeds(*words)
    return module


def test_installs_only_when_something_is_missing_or_has_changed(script, tmp_path):
    for extras in ["", "", "[test]", "", "[test]"]:
        script.install(extras)
    assert script.installs == [".", ".[test]"]
    (tmp_path / "pyproject.toml").write_text("two")
    script.install("")
    assert script.installs == [".", ".[test]", "."]


def test_a_failed_install_is_tried_again(script):
    script.pip_status = 1
    with pytest.raises(SystemExit, match="installation failed"):
        script.install("")
    script.pip_status = 0
    script.install("")
    assert script.installs == [".", "."]


def test_an_environment_whose_python_is_gone_is_made_again(script):
    script.install("")
    script.PYTHON.unlink()
    script.install("")
    assert script.PYTHON.exists()
    assert script.installs == [".", "."]


def test_a_python_without_pip_or_venv_is_told_what_to_install(script, monkeypatch):
    script.has_pip = False
    with pytest.raises(SystemExit, match=r"apt install python3\.\d+-venv"):
        script.install("")
    monkeypatch.setitem(sys.modules, "venv", None)
    with pytest.raises(SystemExit, match="no venv module"):
        script.create()


def test_an_old_python_is_told_so(monkeypatch):
    tree = ast.parse((ROOT / "run.py").read_text(), feature_version=(3, 6))
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"3\.11 or newer.* 3\.6"):
        patch.setattr(sys, "version_info", (3, 6, 0))
        exec(compile(tree, "run.py", "exec"), {})


def test_the_other_tests_run_where_qt_cannot_load(tmp_path):
    (tmp_path / "PySide6").mkdir()
    (tmp_path / "PySide6/__init__.py").write_text("raise ImportError('libEGL.so.1: not found')")
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-k", "test_an_old_python_is_told_so"],
        cwd=ROOT,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert "the window's tests were not run" in result.stdout
    assert "libEGL.so.1" in result.stdout or "apt install" in result.stdout
    assert "1 passed" in result.stdout
