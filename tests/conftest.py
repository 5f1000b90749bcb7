import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from tests.project import POINTS, Project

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


@pytest.fixture
def project(tmp_path):
    """An empty working folder, with a space in its path."""
    return Project(tmp_path / "my project")


@pytest.fixture(scope="session")
def finished_once(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("finished"))
    project.write_points("points.csv")
    project.configure(points=POINTS)
    project.run()
    return project


@pytest.fixture
def finished(finished_once, project):
    """A project in which the experiment `points` has been run."""
    shutil.copytree(finished_once.folder, project.folder, dirs_exist_ok=True)
    return project
