"""A sweep of 16 trees with all their reports, beside a loop over fastcluster that only builds them.

python -m benchmarks.sweep [--items 20000]
"""

import argparse
import tempfile
import time
from itertools import product
from pathlib import Path

import fastcluster
import numpy as np

from benchmarks.commands import HCLUST, compile_source, cost, write_table

SCALINGS = {
    "zscore": lambda rows: (rows - rows.mean(axis=0)) / rows.std(axis=0, ddof=1),
    "minmax": lambda rows: (rows - rows.min(axis=0)) / np.ptp(rows, axis=0),
    "robust": lambda rows: (
        (rows - np.median(rows, axis=0)) / np.subtract(*np.quantile(rows, [0.75, 0.25], axis=0))
    ),
    "none": lambda rows: rows,
}
LINKAGES = ("ward", "average", "complete", "single")


def ours(file: Path, scalings: list[str]) -> float:
    flags = ("--normalize", ",".join(scalings), "--linkage", ",".join(LINKAGES), "--clusters=8")
    return cost(*HCLUST, "run", file, *flags, "--cores=2").seconds


def loop(file: Path) -> float:
    """Ward and single linkage go through fastcluster's routine that needs no matrix."""
    rows = np.loadtxt(file, delimiter=",", skiprows=1)
    started = time.perf_counter()
    for scale, linkage in product(SCALINGS.values(), LINKAGES):
        build = fastcluster.linkage_vector if linkage in ("ward", "single") else fastcluster.linkage
        build(scale(rows), linkage)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=20_000)
    n = parser.parse_args().items
    compile_source()
    with tempfile.TemporaryDirectory() as scratch:
        ours(write_table(Path(scratch) / "warm.csv", 3000, 16), ["none"])  # compiles the kernels
        file = write_table(Path(scratch) / "table.csv", n, 16)
        mine = ours(file, list(SCALINGS))
        print(f"16 trees of {n:,} x 16. hclust, reports included: {mine:.1f} s", flush=True)
        theirs = loop(file)
    print(f"fastcluster, trees only: {theirs:.1f} s")
    print(f"{theirs / mine:.2f}x as fast (target: at least 1.5x; aim for 3x)")


if __name__ == "__main__":
    main()
