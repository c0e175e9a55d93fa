"""Tells a program that will never finish from one that is only slow.

Time alone never fails a program. Using up a little CPU time only starts a count
of its lines of Python, and the count is the same on any machine under any load.
"""

from __future__ import annotations

import signal
import sys
from signal import ITIMER_PROF, ITIMER_VIRTUAL, setitimer

from .source import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable, NoReturn

    Place = tuple[str, int]

# The lines at the end of a count that show which loop the program is in.
WATCHED_LINES = 5000


class Limits:
    """Limits each step: from one input or call to the program's next message."""

    def __init__(
        self,
        source: Source,
        settings: dict[str, Any],
        stop: Callable[[str, Place | None], NoReturn],
    ) -> None:
        self.source = source
        self.stop = stop
        self.most_lines: int = settings["lines"]
        self.most_seconds: float = settings["cpu_seconds"]
        # Loops already shown to be endless need no second proof.
        self.known = {(file, line) for file, line in settings["endless"]}
        self.counting = False
        signal.signal(signal.SIGPROF, lambda _, frame: self.count(frame, False))
        signal.signal(signal.SIGUSR1, lambda _, frame: self.count(frame, True))
        signal.signal(signal.SIGUSR2, lambda _, frame: stop("blocked", self.place(frame)))

    def begin_step(self) -> None:
        setitimer(ITIMER_PROF, 0.005 if self.known else 0.1)
        # This signal has no handler, so it also ends a loop inside C code.
        setitimer(ITIMER_VIRTUAL, self.most_seconds)

    def end_step(self) -> None:
        setitimer(ITIMER_PROF, 0)
        if self.counting:
            self.counting = False
            sys.settrace(None)

    def place(self, frame: FrameType | None) -> Place | None:
        """The innermost line of the student's own code."""
        while frame:
            if file := self.source.student_file(frame.f_code):
                return file, frame.f_lineno
            frame = frame.f_back
        return None

    def count(self, frame: FrameType | None, flooding: bool) -> None:
        """Counts lines from now on. A flood is a fault already: just find its loop."""
        left = WATCHED_LINES
        most = 0 if flooding else self.most_lines
        watched: list[tuple[int, int, str]] = []
        watching = True

        def enter(frame: FrameType, event: str, argument: object) -> Any:
            return line if self.source.student_file(frame.f_code) else None

        def line(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal left
            if event == "line":
                left -= 1
                if watching:
                    watch(frame)
                if not left:
                    decide()
            return line

        def watch(frame: FrameType) -> None:
            depth, outer = 0, frame.f_back
            while outer and depth < 50:
                depth, outer = depth + 1, outer.f_back
            watched.append((depth, frame.f_lineno, self.source.student_file(frame.f_code) or ""))

        def decide() -> None:
            nonlocal left, most, watching
            if not watching:
                left, watching = WATCHED_LINES, True
                return
            # The loop starts at the first line that recurs in the outermost frame.
            seen: set[tuple[int, int, str]] = set()
            recurring = [at for at in watched if at in seen or seen.add(at)]  # type: ignore[func-returns-value]
            _, number, file = min(recurring or watched)
            watched.clear()
            if most and (file, number) not in self.known:
                left, most, watching = most, 0, False
            elif not flooding and self.source.is_counted_loop(number):
                sys.settrace(None)
            else:
                self.stop("endless", (file, number))

        self.counting = True
        while frame:
            frame.f_trace = enter(frame, "call", None)
            frame = frame.f_back
        sys.settrace(enter)
