"""Write one run's folder."""

from pathlib import Path
from typing import Any

from hclust import stagefile
from hclust.analysis.assign import save_model
from hclust.dataset import Dataset
from hclust.findings import Findings, Survey
from hclust.jobs.folders import publishing
from hclust.normalize import prepare
from hclust.report import write_run
from hclust.runs import Run
from hclust.tree import Tree


def report(
    dataset: Path,
    tree: Path,
    survey: Path,
    findings: Path,
    page: Path,
    *,
    run: dict[str, Any],
    key: str,
) -> None:
    """`key` is the name of this step in the plan, by which a later plan knows the folder."""
    settings, data = Run.from_json(run), stagefile.load(Dataset, dataset)
    prepared = prepare(data, settings.normalize, settings.metric)
    answer = stagefile.load(Findings, findings)
    with publishing(page.parent, key) as draft:
        write_run(
            draft,
            settings,
            data,
            prepared,
            stagefile.load(Tree, tree),
            stagefile.load(Survey, survey),
            answer,
            stagefile.provenance(findings),
        )
        save_model(draft, data, prepared, settings, answer)
