import os
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora and oracles, which is not part of the project."""
    if not os.environ.get("PCRU_DATA"):
        pytest.skip("PCRU_DATA does not name the folder of real data")
    return Path(os.environ["PCRU_DATA"])
