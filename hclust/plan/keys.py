"""Names that change whenever what they stand for does."""

import hashlib
import json
import re
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]

_IMPORT = re.compile(
    rb"^[ \t]*(?:from|import) hclust(?:\.(\w+)(?:\.(\w+))?| import (\([^)]*|.*))", re.MULTILINE
)


def canonical(value: object) -> str:
    """JSON in which equal settings are equal text."""
    return json.dumps(value, sort_keys=True)


def digest(*parts: object) -> str:
    return hashlib.sha256(canonical(parts).encode()).hexdigest()[:16]


def named(words: str, *parts: object) -> str:
    """A folder's name: a few words for people, and a hash of all that affects what it holds."""
    slug = re.sub(r"[^a-z0-9.]+", "-", words.lower())[:32].strip("-.")
    return f"{slug or 'x'}-{digest(*parts)}"


@cache
def version(stage: str) -> str:
    """A hash of a stage's source, so that nobody has to remember to raise a number."""
    return digest([_scan(unit)[0] for unit in sorted(sources(stage))])


def sources(stage: str) -> set[Path]:
    """A stage's job, and every module or subpackage of hclust that it imports, however far."""
    found: set[Path] = set()
    pending = {PACKAGE / "jobs" / f"{stage}.py"}
    while pending:
        unit = pending.pop()
        found.add(unit)
        pending |= _scan(unit)[1] - found
    return found


@cache
def _scan(unit: Path) -> tuple[str, set[Path]]:
    """The hash of a module or of a whole subpackage, templates included, and what it imports."""
    files = sorted(unit.rglob("[!.]*.*")) if unit.is_dir() else [unit]
    contents = [file.read_bytes() for file in files if "__pycache__" not in file.parts]
    imported = []
    for first, second, names in (match for text in contents for match in _IMPORT.findall(text)):
        if first == b"jobs":
            imported.append(f"jobs/{second.decode()}")
        else:
            imported += re.findall(r"\w+", (first or names).decode())
    units = {PACKAGE / f"{name}{suffix}" for name in imported for suffix in ("", ".py")}
    return hashlib.sha256(b"".join(contents)).hexdigest(), set(filter(Path.exists, units))
