"""The driver's extension. The tracer comes in its argument, so that a submission
that needs no diagram does not pay for compiling it.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PACKAGE = "_playgrade_trace"


def start(argument: dict[str, Any], student_file: object, report: object) -> None:
    """Loads the modules in order, and starts the last."""
    sys.modules[PACKAGE] = type(sys)(PACKAGE)
    for name, source in argument["modules"]:
        module = sys.modules[f"{PACKAGE}.{name}"] = type(sys)(f"{PACKAGE}.{name}")
        module.__package__ = PACKAGE
        exec(compile(source, "<playgrade>", "exec"), vars(module))  # noqa: S102
    module.start(argument["request"], student_file, report)
