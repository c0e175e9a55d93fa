"""Plays the solution many times, and keeps the fewest runs that show all that it does."""

from __future__ import annotations

import sys
from collections.abc import Hashable
from typing import Any

from .common import Dice
from .probes import Probing
from .runs import Machine, Player, Run
from .typed import Recipe
from .typists import Asks, Prober, Typist

# The search counts its work and never reads a clock, so a folder always gives the same lab.
PROBING_ROUNDS, PROBING_LINES = 12, 300
MOST_PLAYS, MOST_WORK = 2500, 2_000_000
# A typed line costs as much time as this many statements.
LINE_WORK = 60
# The pieces of output on a short screen, and how many plays with only such screens are enough.
SHORT_SCREEN, FEWEST_SHORT = 150, 8


def work(run: Run) -> int:
    return run.ticks + LINE_WORK * len(run.screens)


def features(run: Run) -> set[Hashable]:
    """What a run tries. Some kept run has to try each of these."""
    found: set[Hashable] = {*run.branches, *(("edge", it) for it in run.edges)}
    for screen in run.screens:
        found |= screen.statements | screen.marks
    return found


def close_calls(run: Run) -> set[Hashable]:
    """What comes of each comparison that is near its edge, such as a win on the last try."""
    found: set[Hashable] = set()
    earlier: set[object] = set()
    for screen in run.screens:
        found.update((it, line) for it in screen.close_calls for line in screen.statements)
        found.update((it, line, "next") for it in earlier for line in screen.statements)
        earlier = screen.close_calls
    return found


def sequels(run: Run) -> set[Hashable]:
    """Which kind of screen comes after which, at once or later. Faults of memory show in these."""
    found: set[Hashable] = set()
    earlier: list[int] = []
    repeated: set[int] = set()
    for screen in run.screens:
        kind = hash(frozenset(screen.statements))
        found.update((mark, kind) for mark in screen.marks)
        found.update((it, kind) for it in earlier)
        found.update((it, kind, "at once") for it in earlier[-1:])
        if screen.ask is None:
            found.update((it, kind, "twice") for it in repeated)
        if kind in earlier:
            repeated.add(kind)
        earlier = [it for it in earlier if it != kind] + [kind]
    return found


class Search:
    def __init__(self, machine: Machine, asks: Asks, required: list[str]) -> None:
        self.machine, self.asks, self.source = machine, asks, machine.source
        self.dice = Dice(0)
        self.code = machine.compile(Probing().visit(self.source.parse()))
        self.names = machine.define(self.code)
        self.required = required

    def run(self, function: str | None, arguments: list[Any], player: Player) -> Run:
        if function is None:
            return self.machine.play(self.code, player)
        return self.machine.call(self.names, function, arguments, player)

    def probe(self, function: str | None, calls: list[list[Any]]) -> None:
        """Learns what each ask of the game, or of a function, takes."""
        for _ in range(PROBING_ROUNDS if function is None else PROBING_ROUNDS // 2):
            spent = 0
            while spent < PROBING_LINES * LINE_WORK * 2:
                run = self.run(function, self.dice.choice(calls), Prober(self.asks, self.dice))
                spent += work(run)
            self.asks.settle()

    def fair_run(self, function: str | None, arguments: list[Any], *first_recipes: Recipe) -> Run:
        """A run with only fair lines. It counts as stopped if it got one that was not."""
        typist = Typist(self.asks, self.dice)
        typist.first_recipes = list(first_recipes)
        run = self.run(function, arguments, typist)
        if typist.fair_lines is not None:
            run.ending, run.is_fragile = "stopped", True
        return run

    def plays(self) -> list[Run]:
        runs: list[Run] = []
        spent = 0
        while len(runs) < MOST_PLAYS and spent < MOST_WORK:
            # A game's calls are much like those of the games before it.
            self.machine.recorded = self.required if spent < MOST_WORK / 8 else ()
            runs.append(self.fair_run(None, []))
            spent += work(runs[-1])
            if runs[-1].screens[0].ask is None and not runs[-1].screens[0].draws:
                break
        self.machine.recorded = ()
        return runs

    def lists_of_names(self) -> list[list[str]]:
        """The data files, their columns, and the collections of strings among the globals."""
        modules = [sys.modules.get(name[:-3]) for name in self.source.modules]
        scopes = [self.names, *(vars(module) for module in modules if module)]
        values = [it for scope in scopes for name, it in scope.items() if not name.startswith("__")]
        collections = [it for it in values if isinstance(it, (list, tuple, set, dict))]
        lists = [sorted(it) for it in collections if it and all(type(x) is str for x in it)]
        return [*([name] for name in self.source.files), *lists, *self.source.columns]


def cover(runs: list[Run], wanted: list[set[Hashable]], kept: list[Run], room: int) -> None:
    """Adds runs to `kept` until they have all that is wanted of `runs`, or fill the room."""
    ids = {id(run) for run in kept}
    had = {it for run, own in zip(runs, wanted) if id(run) in ids for it in own}
    left = [(run, own - had) for run, own in zip(runs, wanted)]
    while (left := [(run, own) for run, own in left if own]) and size_of(kept) < room:
        best, new = max(left, key=lambda pair: len(pair[1]) / size_of([pair[0]]))
        kept.append(best)
        left = [(run, own - new) for run, own in left]


def size_of(runs: list[Run]) -> int:
    """What it costs to try these on a program, in typed lines. A start costs several."""
    return sum(len(run.screens) + (6 if run.function is None else 0) for run in runs)


def with_short_screens(runs: list[Run]) -> list[Run]:
    """A large table shows no more than a small one, and is much slower to read."""
    short = [run for run in runs if all(len(it.chunks) <= SHORT_SCREEN for it in run.screens)]
    return short if len(short) >= FEWEST_SHORT else runs
