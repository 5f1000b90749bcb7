from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--data", type=Path, help="folder with user-knowledge.xls and quality/")


@pytest.fixture(scope="session")
def data(request):
    """The folder of public data sets, which are not part of the repository."""
    folder = request.config.getoption("--data")
    if folder is None:
        pytest.skip("needs the public data sets: pass --data=FOLDER")
    return folder.resolve()
