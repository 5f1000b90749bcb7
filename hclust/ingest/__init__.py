"""Read an input file into a Dataset."""

import hashlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from hclust.dataset import Dataset, Feature, Reading


def read(path: Path, reading: Reading) -> Dataset:
    """Read a clean comma-separated table, or a bare square matrix in a .txt file."""
    sha = hashlib.sha256(path.read_bytes()).hexdigest()
    if path.suffix == ".txt":
        square = np.loadtxt(path)
        values = np.maximum(square, square.T)[np.triu_indices(len(square), 1)]
        names = pa.array([str(i) for i in range(len(square))])
        reading = replace(reading, kind="distances")
        return Dataset(
            "distances", names, values, (), pa.table({}), None, None, (), (), sha, reading
        )
    frame = pd.read_csv(path, header=None if path.read_text()[0].isdigit() else 0).rename(
        columns=str
    )
    label = reading.label or next((c for c in frame if c.lower() == "class"), None)
    id_ = reading.id or next((c for c in frame if c.lower() in ("id", "name")), None)
    numbers = [c for c in frame.select_dtypes("number") if c not in (id_, label)]
    held_out = tuple(c for c in frame if c not in (id_, label, *numbers))
    frame = frame.astype({c: str for c in frame if c not in numbers})
    names = pa.array([str(name) for name in (frame[id_] if id_ else range(len(frame)))])
    values = np.ascontiguousarray(frame[numbers].to_numpy(float))
    features = tuple(Feature(name) for name in numbers)
    reading = replace(reading, kind="features", id=id_, label=label)
    columns = pa.Table.from_pandas(frame, preserve_index=False)
    return Dataset(
        "features", names, values, features, columns, id_, label, held_out, (), sha, reading
    )
