"""Time the analysis of a finished Ward tree: `python -m benchmarks.analysis [ROWSxCOLUMNS ...]`.

Kernels are loaded first, as they are in the job that built the tree. Each step is timed once.
"""

import argparse
import pickle
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from benchmarks.quality import CUTS, MEMORY, as_dataset
from hclust.analysis import analyse, survey
from hclust.analysis.assign import save_model
from hclust.api import cluster
from hclust.newick import newick
from hclust.normalize import prepare
from hclust.runs import Cut, Run

SHAPES = ["300x5", "2000x5", "20000x16", "200x20000", "1000000x5"]
#: Seconds for the survey and an `auto` cut together.
TARGETS = {"1000000x5": 10}
T = TypeVar("T")


def timed(seconds: dict[str, float], name: str, step: Callable[[], T]) -> T:
    start = time.perf_counter()
    result = step()
    seconds[name] = time.perf_counter() - start
    return result


def measure(n: int, dimensions: int) -> tuple[dict[str, float], int]:
    """Each step's seconds on eight labelled Gaussian groups, and the survey's size in bytes."""
    rng = np.random.default_rng(0)
    classes = rng.integers(8, size=n)
    rows = rng.normal(size=(8, dimensions))[classes] * 5 + rng.normal(size=(n, dimensions))
    dataset = as_dataset(rows, classes)
    prepared = prepare(dataset, "zscore", "euclidean")
    tree = cluster(prepared.items, "ward", MEMORY)
    seconds: dict[str, float] = {}
    resamples = 50 if n <= 2000 else 0
    surveyed = timed(
        seconds, "survey", lambda: survey(dataset, prepared, tree, "ward", resamples, 0)
    )
    cuts = {
        "k = n/10": Cut("clusters", n // 10),
        "adaptive": CUTS["adaptive"],
        "auto": CUTS["auto"],
    }
    for name, cut in cuts.items():
        run = Run("", "", "", "zscore", "euclidean", "ward", cut)
        found = timed(seconds, name, partial(analyse, dataset, prepared, tree, surveyed, run))
    with tempfile.TemporaryDirectory() as folder:
        timed(seconds, "model", lambda: save_model(Path(folder), dataset, prepared, run, found))
    timed(seconds, "newick", lambda: newick(tree, dataset.names))
    return seconds, len(pickle.dumps(surveyed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", default=SHAPES)
    shapes = parser.parse_args().shapes
    measure(300, 5)
    for shape in shapes:
        seconds, size = measure(*map(int, shape.split("x")))
        steps = ", ".join(f"{name} {value:.2f}" for name, value in seconds.items())
        target = f" (target: under {TARGETS[shape]} s)" if shape in TARGETS else ""
        total = seconds["survey"] + seconds["auto"]
        print(f"{shape}: {total:.2f} s{target}; {steps}; survey {size / 1e6:.1f} MB", flush=True)


if __name__ == "__main__":
    main()
