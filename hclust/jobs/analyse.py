"""Cut a tree, and score and describe its clusters."""

from pathlib import Path
from time import perf_counter
from typing import Any

from hclust import analysis, stagefile
from hclust.dataset import Dataset
from hclust.findings import Survey
from hclust.normalize import prepare
from hclust.runs import Run
from hclust.tree import Tree


def analyse(dataset: Path, tree: Path, survey: Path, output: Path, *, run: dict[str, Any]) -> None:
    started = perf_counter()
    settings, data = Run.from_json(run), stagefile.load(Dataset, dataset)
    prepared = prepare(data, settings.normalize, settings.metric)
    findings = analysis.analyse(
        data, prepared, stagefile.load(Tree, tree), stagefile.load(Survey, survey), settings
    )
    provenance = stagefile.provenance(survey).after("analyse", perf_counter() - started)
    stagefile.save(findings, provenance, output)
