"""The files that one job leaves for the next. They are private to a results folder."""

import pickle
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def save(value: object, path: Path) -> None:
    """Write a stage's result under a temporary name first, so that a killed job leaves none."""
    partial = path.with_name(path.name + ".partial")
    with partial.open("wb") as file:
        pickle.dump(value, file, protocol=5)
    partial.replace(path)


def load(expected: type[T], path: Path) -> T:
    with path.open("rb") as file:
        value = pickle.load(file)
    assert isinstance(value, expected)
    return value
