"""Runs the solution in this process, with its input, output, files and chance in our hands."""

from __future__ import annotations

import ast
import builtins
import copy
import inspect
import io
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, Callable

from .common import Picker, describe, is_wording
from .probes import PROBES, Probes, Stop
from .source import Source
from .typed import Followed

# The statements that may run between two asks.
MOST_TICKS = 200_000
# A line that has more than this printed, as a large size does for a table, is not typed.
MOST_CHUNKS = 1000
# The places of a shuffle that are drawn. The rest keep their order.
MOST_DEALT = 60


@dataclass
class Typed:
    line: str
    is_keyword: bool = False
    slip: str | None = None


@dataclass
class Screen:
    """What follows a typed line, up to the next ask."""

    typed: Typed | None
    # Each piece of output, and the line that printed it.
    chunks: list[tuple[str, int]] = field(default_factory=list)
    draws: list[dict[str, Any]] = field(default_factory=list)
    statements: set[int] = field(default_factory=set)
    close_calls: set[object] = field(default_factory=set)
    ordered: list[set[int]] = field(default_factory=list)
    ask: str | None = None
    is_refusal: bool = False
    # The line before it has changed no variable.
    is_idle: bool = False
    # What sets this screen apart besides its statements, such as the kind of line before it.
    marks: set[object] = field(default_factory=set)


@dataclass
class Run:
    function: str | None
    arguments: list[Any]
    screens: list[Screen] = field(default_factory=lambda: [Screen(None)])
    # "ended", "stopped" by the player, "endless" or "crashed".
    ending: str = "ended"
    error: BaseException | None = None
    line: int = 0
    result: Any = None
    raises: str | None = None
    after: list[Any] = field(default_factory=list)
    branches: set[object] = field(default_factory=set)
    edges: set[tuple[int, float]] = field(default_factory=set)
    gaps: list[float] = field(default_factory=list)
    extremes: set[object] = field(default_factory=set)
    is_fragile: bool = False
    ticks: int = 0
    # The calls of required functions, without those that a function makes of itself.
    calls: list[tuple[str, list[Any]]] = field(default_factory=list)
    doubt: str | None = None

    def statements(self) -> set[int]:
        return {line for screen in self.screens for line in screen.statements}

    def texts(self) -> list[str]:
        return ["".join(text for text, _ in screen.chunks) for screen in self.screens]

    def typed(self) -> list[Typed]:
        return [screen.typed for screen in self.screens if screen.typed]


class Player:
    """Types and draws for a run."""

    def type_line(self, run: Run, frames: list[FrameType]) -> Typed | None:
        """`None` stops the run."""
        return None

    def pick(self, run: Run, size: int) -> int | None:
        return None

    def pick_again(self, taken: int, size: int) -> int:
        return (taken + 1) % size

    def finish(self, run: Run) -> None:
        pass


class Saved(io.StringIO):
    """A file that the solution writes. It lasts for one run."""

    def close(self) -> None:
        pass


class Machine(Picker):
    # It stands in for standard input and output.
    encoding, errors = "utf-8", "strict"

    def __init__(self, source: Source) -> None:
        self.source = source
        self.probes = Probes(source.literals)
        self.run, self.player = Run(None, []), Player()
        self.recorded: Collection[str] = ()
        self.most_ticks = MOST_TICKS
        self.saved: dict[str, Saved] = {}
        self.open_file, self.print_file = builtins.open, builtins.print
        self.install(setattr)
        vars(builtins).update({PROBES: self.probes}, open=self.open, input=self.input)
        vars(builtins).update(print=self.print, exit=sys.exit, quit=sys.exit)

    def compile(self, tree: ast.Module) -> list[CodeType]:
        """Each statement on its own, so that the definitions after a game can still be run."""
        ast.fix_missing_locations(tree)
        future = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
        modules = [ast.Module([*future, node], []) for node in tree.body]
        return [compile(it, self.source.name, "exec", dont_inherit=True) for it in modules]

    def play(self, code: list[CodeType], player: Player) -> Run:
        for name in self.source.modules:
            sys.modules.pop(name[:-3].replace("/", "."), None)
        names = {"__name__": "__main__", "__file__": self.source.name}
        return self.attempt(Run(None, []), player, lambda: self.execute(code, names))

    def define(self, code: list[CodeType]) -> dict[str, Any]:
        """The solution's globals, as they are when it is imported."""
        names = {"__name__": "solution", "__file__": self.source.name}
        for statement in code:
            self.attempt(Run(None, []), Player(), lambda it=statement: self.execute([it], names))
        return names

    def call(self, names: dict[str, Any], name: str, arguments: list[Any], player: Player) -> Run:
        run = Run(name, arguments, after=copied(arguments))
        return self.attempt(run, player, lambda: names[name](*run.after))

    def execute(self, code: list[CodeType], names: dict[str, Any]) -> None:
        for statement in code:
            exec(statement, names)
            for name in self.recorded:
                if inspect.isfunction(names.get(name)) and not hasattr(names[name], "is_recorded"):
                    names[name] = self.recording(name, names[name])

    def recording(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        running: list[None] = []

        def record(*arguments: Any, **named: Any) -> Any:
            if self.recorded and not running and len(self.run.calls) < 100:
                self.run.calls.append((name, by_position(function, arguments, named)))
            running.append(None)
            try:
                return function(*arguments, **named)
            finally:
                running.pop()

        setattr(record, "is_recorded", True)
        return record

    def attempt(self, run: Run, player: Player, action: Callable[..., Any]) -> Run:
        self.run, self.player, self.saved = run, player, {}
        probes = self.probes
        probes.branches, probes.edges, probes.gaps = run.branches, run.edges, run.gaps
        probes.extremes, probes.is_fragile = run.extremes, False
        self.begin(run.screens[0])
        streams = sys.stdin, sys.stdout
        vars(sys).update(stdin=self, stdout=self)
        try:
            run.result = action()
        except SystemExit:
            run.ending = "stopped" if run.function else run.ending
        except BaseException as error:
            self.note_error(error)
        finally:
            sys.stdin, sys.stdout = streams
        if run.ending != "stopped":
            run.ticks += self.most_ticks - probes.ticks
        run.is_fragile = probes.is_fragile
        player.finish(run)
        return run

    def begin(self, screen: Screen) -> None:
        self.probes.statements, self.probes.close_calls = screen.statements, screen.close_calls
        self.probes.ordered, self.probes.ticks = screen.ordered, self.most_ticks

    def note_error(self, error: BaseException) -> None:
        run, link = self.run, error.__traceback__
        while link:
            if link.tb_frame.f_code.co_filename == self.source.name:
                run.line = link.tb_lineno
            link = link.tb_next
        if run.ending == "stopped":
            return
        if isinstance(error, Stop):
            run.ending = "endless"
        elif run.function and run.line in self.source.raising_lines:
            run.raises = type(error).__name__
        else:
            run.ending, run.error = "crashed", error.with_traceback(None)

    def frames(self) -> list[FrameType]:
        """The solution's calls in progress, innermost first."""
        found = []
        frame: FrameType | None = sys._getframe(2)
        while frame and frame.f_code is not Machine.attempt.__code__:
            if frame.f_code.co_filename == self.source.name:
                found.append(frame)
            frame = frame.f_back
        return found

    def line(self) -> int:
        frame: FrameType | None = sys._getframe(2)
        while frame and frame.f_code.co_filename != self.source.name:
            frame = frame.f_back
        return frame.f_lineno if frame else 0

    def stop(self) -> Stop:
        self.run.ending, self.probes.ticks = "stopped", 0
        return Stop()

    def write(self, text: str) -> int:
        screen = self.run.screens[-1]
        if screen.typed and len(screen.chunks) == MOST_CHUNKS:
            self.probes.is_fragile = True
            raise self.stop()
        screen.chunks.append((str(text), self.line()))
        return len(text)

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        return False

    def print(self, *values: object, **options: Any) -> None:
        if options.get("file") not in (None, self, sys.stderr):
            return self.print_file(*values, **options)
        end, separator = options.get("end"), options.get("sep")
        text = (" " if separator is None else separator).join(map(str, values))
        self.write(text + ("\n" if end is None else end))

    def readline(self) -> str:
        return self.input() + "\n"

    def input(self, prompt: object = "") -> str:
        run, frames = self.run, self.frames()
        self.write(str(prompt))
        # Asking again by recursion is the same ask.
        calls = {frame.f_code: frame.f_lineno for frame in reversed(frames)}
        ask = " ".join(str(line) for line in reversed(calls.values()))
        # With no statement since the last ask, it is the second of `x, y = input(), input()`.
        is_own = bool(frames) and frames[0] is sys._getframe(1)
        is_second = is_own and run.screens[-1].typed and not run.screens[-1].statements
        run.screens[-1].ask = f"{ask} again" if is_second else ask
        run.ticks += self.most_ticks - self.probes.ticks
        Followed.is_in_solution = False
        typed = self.player.type_line(run, frames)
        Followed.is_in_solution = True
        if typed is None:
            raise self.stop()
        line, typed.line = typed.line, str(typed.line)
        run.screens.append(Screen(typed))
        self.begin(run.screens[-1])
        return line

    def open(self, file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        name = str(file)
        if "w" in mode or "x" in mode:
            self.saved[name] = Saved()
        elif "a" in mode and name not in self.saved:
            self.saved[name] = Saved()
            if name in self.source.files:
                with self.open_file(name, encoding="utf-8") as earlier:
                    self.saved[name].write(earlier.read())
        if name not in self.saved:
            return self.open_file(file, mode, *more, **options)
        return io.StringIO(self.saved[name].getvalue()) if "r" in mode else self.saved[name]

    def pick(self, population: Sequence[Any], taken: Collection[int] = ()) -> int:
        if is_wording(population) and not taken:
            return 0
        index = self.player.pick(self.run, len(population))
        if index is None:
            raise self.stop()
        while index in taken:
            index = self.player.pick_again(index, len(population))
        screen = self.run.screens[-1]
        screen.draws.append(describe(population, index) | {"distinct": bool(taken)})
        if not taken and index in (0, len(population) - 1):
            screen.marks.add((self.line(), "draws its first" if index == 0 else "draws its last"))
        return index

    def several(self, population: Sequence[Any], count: int) -> list[int]:
        places: list[int] = []
        for _ in range(count):
            places.append(self.pick(population, places))
        return places

    def order(self, items: Sequence[Any]) -> list[int]:
        draws = self.run.screens[-1].draws
        before = len(draws)
        places = self.several(items, min(len(items), MOST_DEALT))
        for draw in draws[before + 1 :]:
            draw["spare"] = True
        places += sorted(set(range(len(items))).difference(places))
        return places[::-1] if self.source.deals_from_back else places


def by_position(function: Any, arguments: Any, named: dict[str, Any]) -> list[Any]:
    """A copy of the arguments of a call, as a call by position gives them."""
    if named:
        bound = inspect.signature(function).bind(*arguments, **named)
        bound.apply_defaults()
        arguments = bound.args
    return [copied(argument) for argument in arguments]


def copied(value: Any) -> Any:
    """No two parts of the copy are one object, just as in what a student's function gets."""
    if isinstance(value, (list, set)) and set(map(type, value)) <= {str, int, float}:
        return value.copy()
    if type(value) in (list, tuple):
        return type(value)(map(copied, value))
    if type(value) is dict:
        return {key: copied(item) for key, item in value.items()}
    return copy.deepcopy(value) if isinstance(value, (list, set, dict, tuple)) else value
