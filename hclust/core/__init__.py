"""The agglomerative core: arrays in, merges out."""

from hclust.core.engine import merge

__all__ = ["merge"]
