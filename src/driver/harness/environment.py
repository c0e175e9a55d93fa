"""What all submissions of a lab share, made ready once."""

from __future__ import annotations

from .chance import Chance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any, Callable

LIBRARY = "<library>"


class Environment:
    def __init__(self, order: dict[str, Any], confine: Callable[[], None] | None) -> None:
        self.confine = confine
        self.chance = Chance()
        self.libraries = {name: compile(text, LIBRARY, "exec") for name, text in order["libraries"]}
        self.functions: dict[str, Collection[str]] = {
            name: [it.co_name for it in code.co_consts if isinstance(it, type(code))]
            for name, code in self.libraries.items()
        }
        self.extension = order["extension"] and compile(order["extension"], "<playgrade>", "exec")
        self.required: list[str] = order["functions"]
        self.counts_lines: bool = order["counts_lines"]
        inspector: dict[str, Any] = {"inspect": lambda *_: None}
        exec(order["inspector"] or "", inspector)
        self.inspect = inspector["inspect"]
