"""Turns live frames into the JSON of a diagram (src/diagram.rs).

It reads containers through their built-in types, so none of the program's own methods runs.
"""

from __future__ import annotations

import types
from collections import deque
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    Names = list[tuple[str, object]]

# A container up to WHOLE long is kept whole; of a longer one, only the first HEAD parts.
WHOLE, HEAD = 60, 5
# Beyond this many objects, those that no name points at are left out.
MAX_OBJECTS = 300
MAX_NAMES = 100
NAMED_WIDTH, IN_PLACE_WIDTH = 64, 28

SEQUENCES = (list, tuple, deque)
SETS = (set, frozenset)
PLAIN = (str, bytes, bool, int, float, complex, range, type(None))
CODE = (types.FunctionType, types.BuiltinFunctionType, types.MethodType, types.ModuleType, type)
# Modules whose objects are plain values, and safe to write as they write themselves.
VALUES = ("datetime", "decimal", "fractions")
# Modules whose objects' insides are not the program's business.
STANDARD = ("builtins", "_io", "random", "re", "typing", "pathlib", *VALUES)
CO_VARARGS = 4


def built_in(value: object, kinds: tuple[type, ...]) -> Any:
    """The first of `kinds` that `value` really is, whatever its `__class__` claims."""
    return next((kind for kind in kinds if issubclass(type(value), kind)), None)


def written(value: Any, width: int) -> str:
    """`value` on one line of about `width` characters."""
    kind = built_in(value, PLAIN)
    if kind in (str, bytes) and kind.__len__(value) > width:
        start = repr(kind.__getitem__(value, slice(width - 8)))
        return f"{start[:-1]}…{start[-1]} (length {kind.__len__(value)})"
    # Python refuses to write an integer of thousands of digits.
    if kind is int and int.bit_length(value) > 10_000:
        return f"a number of about {round(int.bit_length(value) * 0.30103)} digits"
    if kind is not None:
        text: str = kind.__repr__(value)
        return (
            text
            if kind is not int or len(text) <= width
            else f"{text[:16]}… ({len(text.lstrip('-'))} digits)"
        )
    if built_in(value, CODE):
        return str(getattr(value, "__name__", "?"))
    if built_in(value, (tuple,)) and width > 8:
        parts = [written(part, width - 8) for part in islice(tuple.__iter__(value), 4)]
        return f"({', '.join(parts + ['…'] * (tuple.__len__(value) > 4))}{',' * (len(parts) == 1)})"
    if built_in(value, (BaseException,)):
        return written(next(iter(value.args), ""), width)
    return repr(value)[:width] if type(value).__module__ in VALUES else f"<{type(value).__name__}>"


def attributes(value: object) -> dict[str, Any] | None:
    """What an instance of one of the program's classes holds; None for any other value."""
    if (
        built_in(value, (*CODE, BaseException))
        or str(type(value).__module__).split(".")[0] in STANDARD
    ):
        return None
    found: dict[str, Any] = {}
    for kind in type(value).__mro__:
        for name, member in vars(kind).items():
            try:
                if name == "__dict__" and type(member) is types.GetSetDescriptorType:
                    found.update(member.__get__(value))
                elif type(member) is types.MemberDescriptorType and name[:2] != "__":
                    found[name] = member.__get__(value)
            except AttributeError:  # A slot that is not set yet.
                continue
    return found


class Heap:
    """Numbers objects by identity, in the order that they are met."""

    def __init__(self) -> None:
        self.ids: dict[int, str] = {}
        # Holding each object keeps its identity from being used again.
        self.objects: list[object] = []

    def id_of(self, value: object) -> str:
        if id(value) not in self.ids:
            self.objects.append(value)
            self.ids[id(value)] = str(len(self.objects))
        return self.ids[id(value)]

    def names(self, variables: Iterable[tuple[str, object]]) -> dict[str, str]:
        return {name: self.id_of(value) for name, value in islice(variables, MAX_NAMES)}

    def slot(self, value: object) -> object:
        has_parts = built_in(value, (*SEQUENCES, *SETS, dict)) or attributes(value) is not None
        if built_in(value, PLAIN) or not has_parts:
            return written(value, IN_PLACE_WIDTH)
        if id(value) in self.ids or len(self.objects) < MAX_OBJECTS:
            return {"id": self.id_of(value)}
        return "…"

    def describe(self, value: Any) -> dict[str, object]:
        described: dict[str, object] = {"type": type(value).__name__}
        kind = built_in(value, (*SEQUENCES, *SETS, dict))
        fields = None if kind or built_in(value, PLAIN) else attributes(value)
        if kind is None and fields is None:
            return {**described, "value": written(value, NAMED_WIDTH)}
        length = kind.__len__(value) if fields is None else len(fields)
        kept = length if length <= WHOLE else HEAD
        if fields is not None:
            described["entries"] = [[str(k), self.slot(v)] for k, v in islice(fields.items(), kept)]
        elif kind is dict:
            entries = islice(dict.items(value), kept)
            described["entries"] = [[written(k, IN_PLACE_WIDTH), self.slot(v)] for k, v in entries]
        else:
            parts = [self.slot(part) for part in islice(kind.__iter__(value), kept)]
            described["members" if kind in SETS else "items"] = parts
        return {**described, "omitted": length - kept}

    def described(self) -> dict[str, object]:
        # The list grows as the loop meets the objects within objects.
        return {self.ids[id(value)]: self.describe(value) for value in self.objects}


def variables(frame: types.FrameType) -> Names:
    """A call's parameters as they are declared, then its locals as they first appear."""
    code, values = frame.f_code, frame.f_locals
    after = code.co_argcount + code.co_kwonlyargcount
    # Python keeps `*args` after the keyword-only parameters.
    starred = code.co_varnames[after : after + bool(code.co_flags & CO_VARARGS)]
    order = dict.fromkeys(
        (*code.co_varnames[: code.co_argcount], *starred, *code.co_varnames, *values)
    )
    return [(name, values[name]) for name in order if name in values and name.isidentifier()]


def diagram(
    calls: Sequence[tuple[str, int | None, Names]], global_names: Names
) -> dict[str, object]:
    """`calls` gives each frame's function, line and variables, outermost first."""
    heap = Heap()
    # From the top of the stack down, as the drawings number them.
    frames = [
        {"function": name, "line": line, "variables": heap.names(held)}
        for name, line, held in calls[::-1]
    ]
    return {"frames": frames[::-1], "globals": heap.names(global_names), "heap": heap.described()}
