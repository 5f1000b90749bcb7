"""How a tree was made."""

from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Provenance:
    #: The engine's path, in words.
    engine: str = ""
    #: hclust's, Python's and the libraries' versions, by name.
    versions: dict[str, str] = field(default_factory=dict)
    #: The seconds that each stage took, by name.
    timings: dict[str, float] = field(default_factory=dict)

    def after(self, stage: str, seconds: float) -> "Provenance":
        """This record, with one more stage done."""
        return replace(self, timings=self.timings | {stage: round(seconds, 4)})
