"""Calls a student's functions, one at a time or in packed batches."""

from __future__ import annotations

import gc
import sys
from itertools import chain

from .wire import portable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

# Between the items of a list, and between calls. JSON escapes neither.
ITEM = ","
ROW = "\x7f"


def call(function: Callable[..., object], arguments: list[Any]) -> dict[str, object]:
    value = function(*arguments)
    return {
        "value": portable(value),
        "arguments": [portable(argument) for argument in arguments],
        "is_argument": isinstance(value, list) and any(value is a for a in arguments),
    }


def batch(function: Callable[..., object], request: dict[str, Any]) -> dict[str, object]:
    """Calls `function` on each row, with strings or with lists of characters.

    Gives the rows that returned something, and the lists after the calls. With
    strings, a separator is printed after each call's output.
    """
    # So many new lists would set off collections that find nothing.
    gc.disable()
    columns: list[list[Any]] = [column.split(ROW) for column in request["columns"]]
    width = len(columns[0][0])
    if request["lists"]:
        columns = [list(map(list, column)) for column in columns]
        values = list(map(function, *columns))
    else:
        write = sys.stdout.write
        values = [value for value in map(function, *columns) if write(ROW)]
        columns = []
    quiet = values.count(None) == len(values)
    return {
        "returning": [] if quiet else [i for i, v in enumerate(values) if v is not None],
        "columns": [pack(column, width) for column in columns],
    }


def pack(column: list[list[Any]], width: int) -> str:
    """The rows end to end. One that is not `width` single characters any more is all `ROW`."""
    try:
        spaced = ITEM.join(chain.from_iterable(column)) + ITEM
        if set(map(len, column)) == {width} and spaced[1::2] == ITEM * (len(column) * width):
            return spaced[::2]
    except TypeError:
        pass

    def is_plain(row: list[Any]) -> bool:
        return len(row) == width and all(isinstance(c, str) and len(c) == 1 for c in row)

    return "".join("".join(row) if is_plain(row) else ROW * width for row in column)
