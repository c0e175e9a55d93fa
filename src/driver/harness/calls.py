"""Calls a student's functions, one at a time or in packed batches."""

from __future__ import annotations

import gc
import sys

from .wire import holds_a_list_twice, portable, revived

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

# Between the items of a list, and between calls. No program joins its marks with either.
ITEM = "\x1f"
ROW = "\x7f"
MOST_COUNTED = 10**6


def call(function: Callable[..., object], sent: list[Any]) -> dict[str, object]:
    arguments = [revived(argument) for argument in sent]
    value = function(*arguments)
    return {
        "value": portable(value),
        "arguments": [portable(argument) for argument in arguments],
        "is_argument": isinstance(value, list) and any(value is a for a in arguments),
        "holds_a_list_twice": holds_a_list_twice(value),
    }


def counted_batch(
    function: Callable[..., object], request: dict[str, Any], is_own: Callable[[Any], object]
) -> dict[str, object]:
    """A batch, with how many of the student's own lines it has run."""
    lines = 0

    def count(frame: Any, event: str, argument: object) -> Any:
        nonlocal lines
        lines += 1
        if lines == MOST_COUNTED:
            sys.settrace(None)
        return count

    sys.settrace(lambda frame, *_: count if is_own(frame.f_code) else None)
    try:
        return batch(function, request) | {"lines": lines}
    finally:
        sys.settrace(None)


def batch(function: Callable[..., object], request: dict[str, Any]) -> dict[str, object]:
    """Calls `function` on each row, with strings or with lists of characters.

    Gives the rows that returned something, and the lists after the calls. With
    strings, a separator is printed after each call's output.
    """
    # So many new lists would set off collections that find nothing.
    gc.disable()
    width = request["width"]
    columns: list[list[Any]] = []
    if request["lists"]:
        columns = [list(map(list, zip(*[iter(text)] * width))) for text in request["columns"]]
        values = list(map(function, *columns))
    else:
        write = sys.stdout.write
        texts = [text.split(ROW) for text in request["columns"]]
        values = [value for value in map(function, *texts) if write(ROW)]
    quiet = values.count(None) == len(values)
    return {
        "returning": [] if quiet else [i for i, v in enumerate(values) if v is not None],
        "columns": [pack(column, width) for column in columns],
    }


def pack(column: list[list[Any]], width: int) -> str:
    """The rows end to end. One that is not `width` ASCII characters any more is all `ROW`."""
    try:
        spaced = ROW.join(map(ITEM.join, column)) + ROW
        if spaced.isascii() and spaced[1::2] == (ITEM * (width - 1) + ROW) * len(column):
            return spaced[::2]
    except TypeError:
        pass

    def is_plain(row: list[Any]) -> bool:
        are_plain = all(isinstance(c, str) and len(c) == 1 and c < ROW for c in row)
        return are_plain and len(row) == width

    return "".join("".join(row) if is_plain(row) else ROW * width for row in column)
