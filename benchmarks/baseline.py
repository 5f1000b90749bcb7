"""The least that a user would script: what `benchmarks.product` times hclust against.

python benchmarks/baseline.py FILE.csv LINKAGE K
"""

import sqlite3
import sys

import fastcluster
import matplotlib
import pandas as pd
from matplotlib import pyplot as plt
from scipy.cluster.hierarchy import dendrogram, fcluster


def main(file: str, linkage: str, k: str) -> None:
    table = pd.read_csv(file)
    rows = ((table - table.mean()) / table.std()).to_numpy()
    # fastcluster needs no matrix for these linkages, and a user with many rows has to know that.
    by_vector = linkage in ("ward", "centroid", "median", "single")
    merges = (fastcluster.linkage_vector if by_vector else fastcluster.linkage)(rows, linkage)
    with sqlite3.connect("history.sqlite") as connection:
        columns = ["left_node", "right_node", "distance", "size"]
        pd.DataFrame(merges, columns=columns).to_sql("merges", connection)
    table.assign(cluster=fcluster(merges, int(k), "maxclust")).to_csv("clusters.csv")
    matplotlib.use("agg")
    dendrogram(merges, p=300, truncate_mode="lastp", no_labels=True)
    plt.savefig("dendrogram.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
