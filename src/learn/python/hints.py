"""What a function's docstring and the names of its parameters say about its calls."""

from __future__ import annotations

import ast
import re
from typing import Any

from .probes import called
from .traits import Path

# What everyone knows of a number with this name.
USUAL_RANGES = {"month": (1, 12), "day": (1, 31), "hour": (0, 23), "minute": (0, 59)}


class Hints:
    def __init__(self, definition: ast.FunctionDef) -> None:
        text = ast.get_docstring(definition) or ""
        self.text = text.partition(">>>")[0]
        self.parameters = [it.arg for it in definition.args.args]
        self.nodes = list(ast.walk(definition))

    def says(self, words: str) -> bool:
        return re.search(rf"\b({words})\b", self.text, re.IGNORECASE) is not None

    def may_be_zero(self) -> list[int]:
        """The places of the parameters that it has as in `n >= 0`."""
        names = re.findall(r"(\w+) *(?:>=|\u2265) *0(?!\.?\d)", self.text)
        return [place for place, name in enumerate(self.parameters) if name in names]

    def rules_out_repeats(self) -> bool:
        return self.says("strictly|distinct|no duplicates|without duplicates|no repeats")

    def settles_repeats(self) -> bool:
        """Whether it says which of several equal items counts."""
        return self.says(
            "(index|position) of the (first|last)|(first|last) (index|position|occurrence)"
        )

    def compares_lengths(self) -> bool:
        """Whether it checks that two sizes fit, and so is meant for arguments of any size."""
        comparisons = [it for it in self.nodes if isinstance(it, ast.Compare)]
        return any(called(it.left) == called(it.comparators[0]) == "len" for it in comparisons)

    def ranges(self) -> dict[Path, tuple[float, float]]:
        names = enumerate(self.parameters)
        return {(place,): USUAL_RANGES[name] for place, name in names if name in USUAL_RANGES}

    def is_on_calendar(self, call: list[Any]) -> bool:
        """Whether the arguments that are named for a date or a time make one."""
        named = {"year": 2023, "month": 1, "day": 1, **dict(zip(self.parameters, call))}
        for name, (least, most) in {"year": (1, 9999), **USUAL_RANGES}.items():
            if name in named and not (type(named[name]) is int and least <= named[name] <= most):
                return False
        year = named["year"]
        february = 29 if year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) else 28
        lengths = [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
        return bool(named["day"] <= lengths[named["month"] - 1])
