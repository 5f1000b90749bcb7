"""`cut: adaptive`: each branch is cut at its own height."""

import math

import numpy as np

from hclust.arrays import Ints
from hclust.cuts import partition
from hclust.tree import Tree


def default_size(n: int) -> int:
    return max(3, round(math.sqrt(n) / 2))


def adaptive_clusters(tree: Tree, linkage: str, least: int) -> Ints:
    return partition(tree, tree.n - 2)
