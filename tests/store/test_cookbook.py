"""Each query of docs/sql.md gives the answer printed under it, on the default config's history."""

import re
import shutil
import subprocess

import pytest

from hclust.store.queries import catalogue
from tests.project import ROOT, SNAKEMAKE, Project

PAGE = (ROOT / "docs" / "sql.md").read_text(encoding="utf-8")
RECIPES = re.findall(r"^### (.*?)\n.*?```sql\n(.*?)```\s*```text\n(.*?)```", PAGE, re.S | re.M)


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("default"))
    shutil.copytree(ROOT / "config/data", project / "config/data")
    project.call(*SNAKEMAKE, "--cores", "4")
    return project


@pytest.mark.parametrize(("title", "sql", "answer"), RECIPES, ids=[each[0] for each in RECIPES])
def test_recipe(default, title, sql, answer):
    assert default.hclust("sql", sql).stdout == answer
    if shutil.which("sqlite3"):
        command = ["sqlite3", default / "results/history.sqlite", sql]
        shell = subprocess.run(command, capture_output=True, text=True, check=True)
        assert shell.stdout.count("\n") == answer.count("\n") - 2


def test_every_query_has_its_answer():
    assert len(RECIPES) == PAGE.count("```sql") > 0


def test_every_table_and_column_is_documented(default):
    for name, _, columns in catalogue(default / "results/history.sqlite")[1]:
        assert f"| `{name}` |" in PAGE
        assert [each for each in columns.split(", ") if not re.search(rf"\b{each}\b", PAGE)] == []


def test_a_run_keeps_its_provenance(default):
    ((run_id, sha256, engine, seed),) = default.sql(
        "SELECT run_id, input_sha256, engine, json_extract(settings, '$.seed') FROM runs "
        "WHERE experiment = 'six-points'"
    )
    checksum = subprocess.check_output(
        ["sha256sum", ROOT / "config/data/six-points.txt"], text=True
    )
    assert (sha256, seed) == (checksum[:64], 0)
    assert "matrix" in engine
    timed = default.sql("SELECT stage FROM timings WHERE run_id = ? AND seconds > 0", run_id)
    assert {("ingest",), ("distances",), ("cluster",)} <= set(timed)
    packages = default.sql("SELECT package FROM versions WHERE run_id = ?", run_id)
    assert {("hclust",), ("numpy",), ("python",)} <= set(packages)
