"""Exact hierarchical clustering, from a spreadsheet to an answer."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hclust.api import cut, linkage

__all__ = ["cut", "linkage"]


def __getattr__(name: str) -> Any:
    """Load the engine on first use: the command line and light jobs never need it."""
    if name not in __all__:
        raise AttributeError(f"module 'hclust' has no attribute {name!r}")
    from hclust import api

    return getattr(api, name)
