"""Metrics, and the searches that the core starts from and goes on with."""

from hclust.distances.matrix import between, condensed
from hclust.distances.stage import Start, start

__all__ = ["Start", "between", "condensed", "start"]
