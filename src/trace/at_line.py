"""Runs a program up to a line or a marked comment, and reports its stack there."""

from __future__ import annotations

import ast
import atexit
import builtins
import os
import sys

from .snapshot import CODE, built_in, diagram, variables
from .stops import EACH, STOP, Stops

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from types import FrameType
    from typing import Any

# Python runs these in frames, but the program has called nothing.
NOT_CALLS = ("<module>", "<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


def start(request: dict[str, Any], student_file: Any, report: Callable[[object], None]) -> None:
    # The harness's `Source`, whose `code` is what the run executes.
    source = student_file.__self__
    stops = Stops(source.data)
    wanted = stops.marked() if request["line"] is None else [request["line"]]
    lines = [line for line in map(stops.add, wanted) if line]
    report({"lines": lines})
    source.code = source.compile(ast.fix_missing_locations(stops.tree).body if lines else [])
    assigned = stops.assigned()
    names = vars(sys.modules["__main__"])
    reached = 0

    def stop(line: int) -> None:
        nonlocal reached
        reached += 1
        if reached != request["time"]:
            return
        sys.setrecursionlimit(sys.getrecursionlimit() + 200)
        calls = []
        frame: FrameType | None = sys._getframe()
        while frame:
            if student_file(frame.f_code) and frame.f_code.co_name not in NOT_CALLS:
                calls.append((frame.f_code.co_name, frame.f_lineno, variables(frame)))
            frame = frame.f_back
        data = [(k, v) for k, v in names.items() if k in assigned and not built_in(v, CODE)]
        report({"stopped": [line, diagram(calls[::-1], data)]})
        # Unlike an exception, this runs no `finally` and cannot be caught.
        os._exit(0)

    def each(line: int, values: Iterable[object]) -> Iterator[object]:
        """A `for` line runs before each round, and once more to find that there is none."""
        for value in values:
            yield value
            stop(line)

    vars(builtins).update({STOP: stop, EACH: each})
    atexit.register(lambda: report({"reached": reached}))
