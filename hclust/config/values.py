"""The kinds of value that settings take. Each check raises ValueError with a whole sentence."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BeforeValidator

from hclust.errors import suggestion
from hclust.runs import Cut

#: For each cut that takes a number: its type, least and greatest value, and the rule in words.
_CUT_VALUES: dict[str, tuple[type, float, float, str]] = {
    "clusters": (int, 1, math.inf, "a whole number, 1 or more"),
    "similarity": (float, -1, 1, "a number from -1 to 1"),
    "distance": (float, 0, math.inf, "a number, 0 or more"),
    "adaptive": (int, 2, math.inf, "the size of the smallest cluster, 2 or more"),
}
_PLAIN_CUTS = ("auto", "adaptive")


def listed(value: Any) -> list[Any]:
    """One value stands for a list of one."""
    return list(value) if isinstance(value, list | tuple) else [value]


def one_of(*choices: str) -> BeforeValidator:
    """A setting that takes one of a few words."""
    return BeforeValidator(lambda value: _chosen(value, choices, {}))


def some_of(*choices: str, aliases: Mapping[str, str] | None = None) -> BeforeValidator:
    """A setting that takes one or more of a few words. Repeats are dropped."""

    def check(values: Any) -> list[str]:
        return list(dict.fromkeys(_chosen(each, choices, aliases or {}) for each in listed(values)))

    return BeforeValidator(check)


def _chosen(value: Any, choices: Sequence[str], aliases: Mapping[str, str]) -> str:
    if isinstance(value, list):
        raise ValueError(f"takes one value, not a list. Choose from: {', '.join(choices)}.")
    word = str(value).strip().lower()
    if word not in choices and word not in aliases:
        raise ValueError(f"unknown value '{value}'. {suggestion(word, [*choices, *aliases])}")
    return aliases.get(word, word)


def cuts(value: Any) -> list[Cut]:
    """Every cut that the `cut` setting asks for. Repeats are dropped."""
    return list(dict.fromkeys(cut for each in listed(value) for cut in _cuts(each)))


def _cuts(value: Any) -> list[Cut]:
    if isinstance(value, str) and "=" in value:  # as summary.csv and the history spell it
        value = dict([value.split("=", 1)])
    if not isinstance(value, Mapping):
        word = str(value).strip().lower()
        if word in _PLAIN_CUTS:
            return [Cut(word)]  # type: ignore[arg-type]
        hint = f" {suggestion(word, _PLAIN_CUTS)}" if word.startswith("a") else ""
        raise ValueError(
            f"unknown value '{value}'.{hint} A cut is auto, adaptive, {{clusters: 3}}, "
            "{similarity: 0.9} or {distance: 2.5}."
        )
    if len(value) != 1:
        raise ValueError(
            "give one kind of cut in each {...}, as in [{clusters: 3}, {distance: 2}]."
        )
    ((kind, numbers),) = value.items()
    kind = _chosen(kind, list(_CUT_VALUES), {})
    return [Cut(kind, _cut_value(kind, number)) for number in listed(numbers) or [None]]  # type: ignore[arg-type]


def _cut_value(kind: str, typed: Any) -> float:
    number_type, least, most, rule = _CUT_VALUES[kind]
    try:
        number = float(str(typed))
    except ValueError:
        number = math.nan
    if not (math.isfinite(number) and least <= number <= most and number_type(number) == number):
        raise ValueError(f"`{kind}` takes {rule}, not '{'' if typed is None else typed}'.")
    return number_type(number) + 0  # adding turns -0.0 into 0.0
