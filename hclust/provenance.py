"""How a tree was made."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Provenance:
    #: The engine's path, in words.
    engine: str
    #: hclust's, Python's and the libraries' versions, by name.
    versions: dict[str, str]
    #: The seconds that each stage took, by name.
    timings: dict[str, float]
