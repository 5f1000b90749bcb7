"""Time and weigh the ingest stage beside `pandas.read_csv`: `python -m benchmarks.ingest`.

Each read runs in a new process. Time and memory count from after the imports, so that pandas is
not charged for its slower start. The quickest of three reads is shown.
"""

import argparse
import multiprocessing
import re
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist, squareform

from hclust.dataset import Reading
from hclust.ingest import read

TIME_TARGET, MEMORY_TARGET = 2, 3
#: Numbers as a program writes them in full, and as instruments and people do.
PRECISIONS = {"17 digits": "%.17g", "3 decimals": "%.3f"}


def write_table(rows: int, columns: int, path: Path, precision: str) -> None:
    values = np.random.default_rng(0).normal(size=(rows, columns))
    header = ",".join(f"x{column}" for column in range(columns))
    np.savetxt(path, values, precision, ",", header=header, comments="")


def write_matrix(items: int, path: Path, precision: str) -> None:
    np.savetxt(path, squareform(pdist(np.random.default_rng(0).normal(size=(items, 5)))), precision)


#: How to write each input, and how pandas reads it.
INPUTS: dict[str, tuple[Callable[[Path, str], None], Callable[[Path], object]]] = {
    "tall": (partial(write_table, 1_000_000, 10), pd.read_csv),
    "wide": (partial(write_table, 200, 20_000), pd.read_csv),
    "matrix": (partial(write_matrix, 5_000), partial(pd.read_csv, sep=" ", header=None)),
}


def megabytes(field: str) -> float:
    """A figure from Linux's account of this process."""
    found = re.search(rf"{field}:\s+(\d+) kB", Path("/proc/self/status").read_text())
    assert found
    return int(found[1]) / 1024


def measure(reader: Callable[[Path], object], path: Path) -> tuple[float, float]:
    """The seconds that a read takes, and the megabytes that it adds at its peak."""
    before, start = megabytes("VmRSS"), time.perf_counter()
    reader(path)
    return time.perf_counter() - start, megabytes("VmHWM") - before


def best_of_three(reader: Callable[[Path], object], path: Path) -> tuple[float, float]:
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        return min(pool.submit(measure, reader, path).result() for _ in range(3))


def compare(name: str, precision: str, folder: Path) -> None:
    write, pandas_reader = INPUTS[name]
    path = folder / f"{name} {precision}.txt"
    if not path.exists():
        write(path, PRECISIONS[precision])
    seconds, memory = best_of_three(partial(read, reading=Reading()), path)
    peer_seconds, peer_memory = best_of_three(pandas_reader, path)
    print(
        f"{name:6} {precision:10}  {seconds:.2f} s, pandas {peer_seconds:.2f} s: "
        f"{seconds / peer_seconds:.1f}x (target {TIME_TARGET}x)   {memory:.0f} MB, pandas "
        f"{peer_memory:.0f} MB: {memory / peer_memory:.1f}x (target {MEMORY_TARGET}x)",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=INPUTS, action="append", help="an input to measure")
    parser.add_argument("--folder", type=Path, help="where to keep the inputs between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.only or INPUTS:
            for precision in PRECISIONS:
                compare(name, precision, options.folder or Path(scratch))


if __name__ == "__main__":
    main()
