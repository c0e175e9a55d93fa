"""The values that the solution holds while it waits for a line."""

from __future__ import annotations

import re
from types import FrameType
from typing import Any

from .common import Dice
from .typed import Followed

Held = dict[str, Any]
# A variable's name, and the steps from it to a string or a number.
Path = tuple[Any, ...]

DATA = (str, int, float, list, tuple, set, frozenset, dict)
# A longer collection is taken to be unchanged if its length is.
MOST_ITEMS = 200


def variables(frames: list[FrameType]) -> Held:
    found: Held = {}
    scopes = [frames[0].f_globals] if frames else []
    for scope in scopes + [frame.f_locals for frame in reversed(frames)]:
        for name, value in scope.items():
            if name.startswith("__") or isinstance(value, bool):
                continue
            if isinstance(value, DATA):
                found[name] = value
            elif type(value).__module__ in ("__main__", "solution"):
                parts = getattr(value, "__dict__", {}).items()
                found.update((f"{name}.{key}", it) for key, it in parts if isinstance(it, DATA))
    return found


def any_path(held: Held, dice: Dice) -> Path:
    name = dice.choice(list(held))
    path, value = [name], held[name]
    while value and len(path) < 5 and isinstance(value, (list, tuple, set, frozenset, dict)):
        step: Any = "item"
        is_record = len(value) <= 8 and (len(path) > 1 or isinstance(value, tuple))
        if isinstance(value, dict) and dice.chance(0.5):
            step = ("at", dice.choice(list(value))) if is_record else "value"
        elif isinstance(value, (list, tuple)) and is_record:
            step = ("at", dice.below(len(value)))
        path.append(step)
        value = take(value, step, dice)
    return tuple(path)


def take(value: Any, step: Any, dice: Dice) -> Any:
    try:
        if step == "item":
            return dice.choice(value if isinstance(value, list) else list(value))
        return dice.choice(list(value.values())) if step == "value" else value[step[1]]
    except (LookupError, TypeError, AttributeError):
        return None


def value_at(held: Held, path: Path, dice: Dice) -> Any:
    value = held.get(path[0])
    for step in path[1:]:
        value = take(value, step, dice)
    return value


def text_at(held: Held, path: Path, dice: Dice) -> str | None:
    """A string that a person could type, and did not type earlier."""
    value = value_at(held, path, dice)
    if not isinstance(value, str) or isinstance(value, Followed):
        return None
    text = value.strip()
    return text if 0 < len(text) <= 40 and text.isprintable() else None


def state(held: Held) -> dict[str, str]:
    def short(value: Any) -> str:
        is_long = not isinstance(value, (int, float)) and len(value) > MOST_ITEMS
        return f"{len(value)} items" if is_long else repr(value)

    return {name: short(value) for name, value in held.items()}


def has_changed(before: dict[str, str], held: Held, typed: list[str], drawn: list[Any]) -> bool:
    """Whether a variable has changed, besides those that only hold a line or a draw."""
    pieces = set(re.findall(r"[^\s,]+", " ".join(typed).lower())) | set("".join(typed).lower())
    pieces |= {line.lower() for line in typed} | {str(value).lower() for value in drawn} | {""}

    def is_fresh(value: Any) -> bool:
        if isinstance(value, (int, float)):
            return any(f"{it:g}" in pieces for it in (value, value + 1) if abs(it) < 1e15)
        return isinstance(value, str) and value.lower() in pieces

    def only_holds_line(name: str) -> bool:
        value = held[name]
        if isinstance(value, (list, tuple)):
            # A list that has grown by the line keeps it.
            has_grown = len(value) > 0 and repr(value[:-1]) == before[name]
            return not has_grown and all(map(is_fresh, value))
        return is_fresh(value)

    after = state(held)
    changed = [name for name in before if name in after and before[name] != after[name]]
    return not all(map(only_holds_line, changed))
