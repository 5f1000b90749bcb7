"""Build one tree. Every cut of it shares the result."""

import platform
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from time import perf_counter
from typing import Any

from hclust import stagefile
from hclust.core import merge
from hclust.dataset import Dataset
from hclust.distances import Start
from hclust.normalize import prepare
from hclust.route import Route
from hclust.tree import Tree

#: The packages whose versions are kept with each run.
PACKAGES = (
    *("hclust", "numpy", "numba", "pandas", "pyarrow", "python-calamine"),
    *("scikit-learn", "scipy", "snakemake", "sqlalchemy"),
)


def cluster(
    dataset: Path,
    start: Path,
    output: Path,
    *,
    normalize: str,
    metric: str,
    linkage: str,
    route: dict[str, Any],
) -> None:
    started = perf_counter()
    items = prepare(stagefile.load(Dataset, dataset), normalize, metric).items
    chosen = Route(**route)
    tree = Tree(merge(items, stagefile.load(Start, start, to_overwrite=True), linkage, chosen))
    provenance = stagefile.provenance(start).after("cluster", perf_counter() - started)
    provenance = replace(provenance, engine=chosen.description, versions=_versions())
    stagefile.save(tree, provenance, output)


def _versions() -> dict[str, str]:
    installed = {
        name: found.version for name in PACKAGES for found in metadata.distributions(name=name)
    }
    return installed | {"python": platform.python_version()}
