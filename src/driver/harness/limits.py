"""Tells a program that will never finish from one that is only slow.

Time never fails a program. Only a count of its lines does, which starts anew with each step and
remembers nothing, so it is the same on any machine under any load.
"""

from __future__ import annotations

import builtins
import signal
import sys
from signal import ITIMER_PROF, ITIMER_VIRTUAL, setitimer

from .counting import COUNT
from .source import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable, NoReturn

    Place = tuple[str, int]

# From this many lines on, the functions that a loop calls are counted too. That is slow, so it
# stops again after as many more if nothing has been called.
TRACE_AFTER = 20000
LINES_OF_A_CALL = 4
LINES_OF_A_ROW = 500
# How long a program that is to be stopped is watched, to find its loop.
WATCHED_TURNS, WATCHED_SECONDS = 5000, 0.1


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
        self.stretch = min(TRACE_AFTER, self.most_lines // 4)
        # The lines until `on_empty` is called with the loop that is turning.
        self.left = self.stretch
        self.on_empty: Callable[[int], None] = self.start_tracing
        self.is_tracing = self.has_called = False
        # Why the program is to be stopped, and the turns of each loop since then, by its depth.
        self.reason = ""
        self.turns: dict[tuple[int, Place], int] = {}
        setattr(builtins, COUNT, self.count)
        signal.signal(signal.SIGPROF, lambda _, frame: self.on_timer(frame))
        signal.signal(signal.SIGUSR1, lambda *_: self.find_loop("endless"))
        signal.signal(signal.SIGUSR2, lambda _, frame: stop("blocked", self.place(frame)))

    def begin_step(self) -> None:
        self.left, self.on_empty, self.reason = self.stretch, self.start_tracing, ""
        setitimer(ITIMER_PROF, self.most_seconds)
        # This signal has no handler, so it also ends a loop inside C code.
        setitimer(ITIMER_VIRTUAL, self.most_seconds + 3 * WATCHED_SECONDS)

    def allow_calls(self, calls: int) -> None:
        """The step is a batch, whose many short calls must not add up to a long one."""
        self.left += calls * LINES_OF_A_ROW

    def end_step(self) -> None:
        # A step that is over its count does not get away by ending while it is watched.
        if self.reason == "endless":
            self.on_timer(sys._getframe())
        setitimer(ITIMER_PROF, 0)
        self.stop_tracing()

    def place(self, frame: FrameType | None) -> Place | None:
        """The innermost line of the student's own code."""
        while frame:
            if file := self.source.student_file(frame.f_code):
                return file, frame.f_lineno
            frame = frame.f_back
        return None

    def count(self, lines: int, loop: int) -> None:
        self.left -= lines
        if self.left < 0:
            self.on_empty(loop)

    def start_tracing(self, loop: int) -> None:
        self.left, self.on_empty, self.has_called = self.stretch, self.count_the_rest, False
        if sys.gettrace() is None:
            self.is_tracing = True
            sys.settrace(self.on_call)

    def count_the_rest(self, loop: int) -> None:
        self.left = self.most_lines - 2 * self.stretch
        self.on_empty = lambda _: self.find_loop("endless")
        if not self.has_called:
            self.stop_tracing()

    def stop_tracing(self) -> None:
        if self.is_tracing:
            self.is_tracing = False
            sys.settrace(None)

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_globals is globals():
            return None
        self.has_called = True
        self.left -= LINES_OF_A_CALL
        return self.on_line if self.source.student_file(frame.f_code) else None

    def on_line(self, frame: FrameType, event: str, argument: object) -> None:
        self.left -= 1

    def find_loop(self, reason: str) -> None:
        self.stop_tracing()
        self.reason = self.reason or reason
        self.left, self.on_empty, self.turns = -1, self.watch, {}
        setitimer(ITIMER_PROF, WATCHED_SECONDS)

    def watch(self, loop: int) -> None:
        frame = caller = sys._getframe(2)
        depth = 0
        while caller.f_back:
            caller, depth = caller.f_back, depth + 1
        if loop:
            key = depth, (self.source.student_file(frame.f_code) or "", loop)
            self.turns[key] = self.turns.get(key, 0) + 1
        if sum(self.turns.values()) > WATCHED_TURNS:
            self.on_timer(frame)

    def on_timer(self, frame: FrameType | None) -> None:
        if not self.reason:
            return self.find_loop("slow")
        # The outermost loop that has been seen to turn is the one that does not end.
        loops = sorted(key for key, turns in self.turns.items() if turns > 1)
        if loops:
            self.stop(self.reason, loops[0][1])
        self.stop(self.reason, None if self.reason == "slow" else self.place(frame))
