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

# CPU seconds into a step at which its lines start to count, and known loops are looked for.
COUNT_AFTER, LOOK_AFTER = 0.1, 0.005
LOOK_LINES = 25000
# Enough lines to show which loop a program is in.
WATCHED_LINES = 5000
# The same for a known loop that floods or is slow, whose every line may be costly.
COSTLY_LINES = 100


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
        # A loop that has been stopped once needs no second proof.
        self.known: dict[Place, str] = {(file, n): kind for (file, n), kind in settings["loops"]}
        self.on_timer: Callable[[FrameType | None], None] = self.count
        self.tracing = False
        # For each watched frame, the first of its lines that has run twice.
        self.loops: dict[FrameType, int] = {}
        signal.signal(signal.SIGPROF, lambda _, frame: self.on_timer(frame))
        signal.signal(signal.SIGUSR1, lambda _, frame: self.find_flood(frame))
        signal.signal(signal.SIGUSR2, lambda _, frame: stop("blocked", self.place(frame)))

    def begin_step(self) -> None:
        self.on_timer = self.look if self.known else self.count
        setitimer(ITIMER_PROF, LOOK_AFTER if self.known else COUNT_AFTER)
        # This signal has no handler, so it also ends a loop inside C code.
        setitimer(ITIMER_VIRTUAL, self.most_seconds + 2 * COUNT_AFTER)

    def end_step(self) -> None:
        setitimer(ITIMER_PROF, 0)
        if self.tracing:
            self.tracing, self.loops = False, {}
            sys.settrace(None)

    def place(self, frame: FrameType | None) -> Place | None:
        """The innermost line of the student's own code."""
        while frame:
            if file := self.source.student_file(frame.f_code):
                return file, frame.f_lineno
            frame = frame.f_back
        return None

    def loop(self, frame: FrameType | None) -> Place | None:
        """The outermost loop that was seen to turn in a call that has not returned."""
        found = None
        while frame:
            if frame in self.loops:
                found = self.source.student_file(frame.f_code) or "", self.loops[frame]
            frame = frame.f_back
        return found

    def look(self, frame: FrameType | None) -> None:
        self.on_timer = self.count
        setitimer(ITIMER_PROF, COUNT_AFTER)
        self.trace(frame, LOOK_LINES, lambda _: sys.settrace(None))

    def count(self, frame: FrameType | None) -> None:
        def decide(frame: FrameType) -> None:
            loop = self.loop(frame)
            if loop and self.source.is_counted_loop(loop[1]):
                sys.settrace(None)
            else:
                self.stop("endless", loop or self.place(frame))

        self.on_timer = lambda frame: self.stop("slow", self.loop(frame))
        setitimer(ITIMER_PROF, max(self.most_seconds - COUNT_AFTER, LOOK_AFTER))
        # The last part is watched afresh, so that a loop which ended earlier is not blamed.
        last = self.most_lines // 10
        self.trace(frame, self.most_lines - last, lambda frame: self.trace(frame, last, decide))

    def find_flood(self, frame: FrameType | None) -> None:
        """A flood is a fault already: just find its loop."""
        setitimer(ITIMER_PROF, COUNT_AFTER)

        def stop(frame: FrameType | None) -> None:
            self.stop("endless", self.loop(frame) or self.place(frame))

        self.on_timer = stop
        self.trace(frame, WATCHED_LINES, stop)

    def trace(self, frame: FrameType | None, lines: int, then: Callable[[FrameType], None]) -> None:
        """Watches the calls now in progress for `lines` more, and counts any call as a line."""
        left = lines
        student_file = self.source.student_file
        loops = self.loops = {}

        def enter(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal left
            left -= 1
            return counter if student_file(frame.f_code) else None

        # A local trace function that returns None stays in place, unless `then` has replaced it.
        def counter(frame: FrameType, event: str, argument: object) -> None:
            nonlocal left
            left -= 1
            if left <= 0:
                then(frame)

        def watcher(file: str) -> Any:
            seen: set[int] = set()
            known = {number: kind for (name, number), kind in self.known.items() if name == file}

            def watch(frame: FrameType, event: str, argument: object) -> None:
                nonlocal left
                left -= 1
                number = frame.f_lineno
                if event == "line":
                    frame.f_trace_opcodes = False
                elif event != "opcode" or lines - left < COSTLY_LINES:
                    return
                if number is None:
                    return
                if number not in seen:
                    seen.add(number)
                elif number in known:
                    kind = known[number]
                    if lines - left > (WATCHED_LINES if kind == "endless" else COSTLY_LINES):
                        self.stop(kind, (file, number))
                    loops[frame] = min(number, loops.get(frame, number))
                elif number < loops.get(frame, number + 1):
                    loops[frame] = number
                if left <= 0:
                    then(frame)

            return watch

        self.tracing, passed = True, False
        while frame:
            if file := student_file(frame.f_code):
                frame.f_trace = watcher(file)
                # Before Python 3.12, `while True: pass` jumps to itself and never starts a line.
                frame.f_trace_opcodes = sys.version_info < (3, 12) and not passed
                passed = True
            frame = frame.f_back
        sys.settrace(enter)
