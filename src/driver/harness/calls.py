"""Calls a student's functions, one at a time or in packed batches."""

from __future__ import annotations

import sys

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
    columns: list[list[Any]] = [column.split(ROW) for column in request["columns"]]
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
        "columns": [pack(column) for column in columns],
    }


def pack(column: list[list[Any]]) -> str:
    try:
        return ROW.join(map(ITEM.join, column))
    except TypeError:
        return ROW.join(ITEM.join(map(str, row)) for row in column)
