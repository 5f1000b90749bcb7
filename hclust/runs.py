"""One run's settings, with every default resolved."""

from dataclasses import dataclass
from typing import Any, Literal

#: The most items for which `trace: full` is written. Its length grows as the cube of their number.
FULL_TRACE_LIMIT = 100


@dataclass(frozen=True)
class Cut:
    """Where a tree is cut. For `adaptive`, `value` is the optional minimum cluster size."""

    kind: Literal["clusters", "distance", "similarity", "auto", "adaptive"]
    value: float | None = None

    def __str__(self) -> str:
        """The cut as every table and page names it: "clusters=3", "auto"."""
        if self.value is None:
            return self.kind
        return f"{self.kind}={str(self.value).removesuffix('.0')}"


@dataclass(frozen=True)
class Run:
    """One cell of an experiment's sweep. `name` is its folder's."""

    experiment: str
    name: str
    input: str
    normalize: str
    metric: str
    linkage: str
    cut: Cut
    #: Whether heights read as one minus a similarity.
    is_similarity: bool = False
    trace: Literal["full", "steps", "none"] = "steps"
    baselines: tuple[str, ...] = ()
    stability: int = 0
    seed: int = 0
    figures: Literal["png", "svg", "pdf"] = "png"

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Run":
        """The inverse of `dataclasses.asdict`, after a trip through JSON."""
        nested: dict[str, Any] = {
            "cut": Cut(**fields["cut"]),
            "baselines": tuple(fields["baselines"]),
        }
        return cls(**fields | nested)
