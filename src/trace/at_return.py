"""Reports the stack as a function that playgrade has called returns."""

from __future__ import annotations

import sys

from .snapshot import CO_VARARGS, diagram, variables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, FrameType
    from typing import Any


def start(
    request: dict[str, Any],
    student_file: Callable[[CodeType], str | None],
    report: Callable[[object], None],
) -> None:
    names = vars(sys.modules["__main__"])
    called: FrameType | None = None
    given: list[object] = []

    def watch(frame: FrameType, event: str, value: object) -> None:
        nonlocal called
        code = frame.f_code
        if event == "call" and called is None:
            # The program may call the function itself as it starts.
            by_program = frame.f_back and student_file(frame.f_back.f_code)
            if code is getattr(names.get(request["function"]), "__code__", None) and not by_program:
                called = frame
                parameters: list[Any] = [held for _, held in variables(frame)]
                given.extend(parameters[: code.co_argcount])
                given.extend(parameters[code.co_argcount] if code.co_flags & CO_VARARGS else ())
        elif event == "return" and frame is called:
            sys.setprofile(None)
            held = variables(frame) + ([] if value is None else [("return value", value)])
            caller = ("caller", None, list(zip(request["names"], given)))
            report(diagram([caller, (request["function"], None, held)], []))

    # The harness's limits use `settrace`, and leave this hook alone.
    sys.setprofile(watch)
