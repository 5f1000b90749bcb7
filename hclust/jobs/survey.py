"""Examine a tree in every way that no cut affects."""

from pathlib import Path
from time import perf_counter

from hclust import analysis, stagefile
from hclust.dataset import Dataset
from hclust.normalize import prepare
from hclust.tree import Tree


def survey(
    dataset: Path,
    tree: Path,
    output: Path,
    *,
    normalize: str,
    metric: str,
    linkage: str,
    stability: int,
    seed: int,
) -> None:
    started = perf_counter()
    data = stagefile.load(Dataset, dataset)
    prepared = prepare(data, normalize, metric)
    result = analysis.survey(data, prepared, stagefile.load(Tree, tree), linkage, stability, seed)
    provenance = stagefile.provenance(tree).after("survey", perf_counter() - started)
    stagefile.save(result, provenance, output)
