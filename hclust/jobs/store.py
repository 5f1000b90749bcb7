"""Put an experiment's runs into the history. Repeating it, or any part of it, adds nothing."""

from dataclasses import asdict
from itertools import groupby
from pathlib import Path

from hclust import stagefile
from hclust.dataset import Dataset
from hclust.findings import Findings, Survey
from hclust.plan.layout import Layout
from hclust.plan.steps import Cell, Plan
from hclust.store.database import writing
from hclust.store.history import Place, make_current, stored
from hclust.store.recording import Record, add_run, add_tree
from hclust.tree import Tree


def store(plan: Path, receipt: Path, *, results: str, database: str) -> None:
    """One transaction a tree. The receipt is written only after the last has been committed."""
    layout, history, planned = Layout(Path(results)), Path(database), Plan.read(plan)
    place = Place.of(history, layout.results, planned.experiment)
    for _, cells in groupby(planned.cells, lambda cell: cell.steps["cluster"].name):
        _store_tree(history, place, layout, list(cells))
    with writing(history) as connection:
        make_current(connection, place, [cell.fingerprint for cell in planned.cells])
    receipt.touch()


def _store_tree(history: Path, place: Place, layout: Layout, cells: list[Cell]) -> None:
    with writing(history) as connection:
        known = stored(connection, place)
        new = [cell for cell in cells if cell.fingerprint not in known]
        if not new:
            return
        dataset = stagefile.load(Dataset, new[0].path(layout.dataset))
        tree, names = stagefile.load(Tree, new[0].path(layout.tree)), dataset.names.to_pylist()
        tree_id = add_tree(connection, tree, names)
        for cell in new:
            add_run(connection, place, tree_id, tree, names, _record(layout, cell, dataset))


def _record(layout: Layout, cell: Cell, dataset: Dataset) -> Record:
    findings = cell.path(layout.findings)
    return Record(
        run=cell.run,
        fingerprint=cell.fingerprint,
        input_sha256=dataset.sha256,
        reading=asdict(dataset.reading),
        inferences=[*dataset.notices, *cell.notices],
        curves=stagefile.load(Survey, cell.path(layout.survey)).curves,
        findings=stagefile.load(Findings, findings),
        provenance=stagefile.provenance(findings),
    )
