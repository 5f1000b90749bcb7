"""Compute what the core needs before its first merge. Linkages that start alike share it."""

from pathlib import Path
from time import perf_counter

from hclust import distances, stagefile
from hclust.dataset import Dataset
from hclust.normalize import prepare


def measure(dataset: Path, output: Path, *, normalize: str, metric: str, start: str) -> None:
    started = perf_counter()
    items = prepare(stagefile.load(Dataset, dataset), normalize, metric).items
    result = distances.start(items, start)
    provenance = stagefile.provenance(dataset).after("distances", perf_counter() - started)
    stagefile.save(result, provenance, output)
