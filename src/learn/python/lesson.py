"""Learns a lab: finds its plays and cases, and gives them as data."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Hashable
from itertools import zip_longest
from typing import Any, Callable

from .arguments import is_prose
from .cases import PLENTY, Cases, is_data
from .checks import again, check_plays, check_steady, given, refusal_of
from .common import Item, Refusal, holds_a_list_twice, portable
from .examples import Texts, calls_of_examples, texts_for
from .mutants import catch_mutants
from .probes import called
from .runs import Player, Run, Typed
from .scripts import Script, script_of
from .search import Search, close_calls, cover, features, sequels, size_of, with_short_screens
from .traits import has_part_of_another, overlaps
from .typists import Reader
from .variants import skeleton

# In typed lines: for what has to be tried, and for all plays. Then the same for each function.
MOST_NEEDED, PLAY_ROOM = 1400, 900
CASE_ROOM, MOST_KNOWN = 70, 300
# The calls that a function gets from the kept plays, and the characters of each.
MOST_PLAYED, LONGEST_PLAYED = 100, 200
MOST_RAISING, SAME_CALLS = 5, 15
LOTTERY_DRAWS, MOST_LOTTERIES = 3000, 10


def play_data(search: Search, run: Run) -> dict[str, Any]:
    """The run once more, with its refusals noted."""
    run = search.run(run.function, run.arguments, Reader(search.asks, script_of(run)))
    screens = [
        {name: getattr(it, name) for name in ("chunks", "draws", "ask", "is_refusal", "is_idle")}
        for it in run.screens
    ]
    has_failed = run.ending in ("crashed", "endless")
    return {
        "typed": [vars(it) for it in run.typed()],
        "screens": screens,
        "failure": f"line {run.line}: {refusal_of(run).said['cause']}" if has_failed else None,
        "is_fragile": run.is_fragile,
    }


def scripted_play(search: Search, game: dict[str, Any]) -> Run:
    script = Script([Typed(line) for line in game["typed"]], game["draws"], game["seed"])
    return search.run(None, [], script)


def in_turn(items: list[Item], kind_of: Callable[[Item], object]) -> list[Item]:
    """One item of each kind, then a second of each, and so on."""
    kinds: dict[object, list[Item]] = {}
    for item in items:
        kinds.setdefault(kind_of(item), []).append(item)
    return [item for row in zip_longest(*kinds.values()) for item in row if item is not None]


def kind_of_call(call: list[Any]) -> object:
    """Calls of one kind share items in the same way, and have the same digits and signs."""
    signs = {it for text in call if isinstance(text, str) for it in text if not it.isalpha()}
    return overlaps(call), frozenset(signs)


def way_of(run: Run) -> object:
    if run.function is None:
        return None
    empties = tuple(not argument for argument in run.arguments)
    return frozenset(run.statements()), run.result is True, overlaps(run.arguments), empties


def call_features(run: Run) -> set[Hashable]:
    """Each way through a function is also taken with arguments that are not 0 or empty."""
    way = frozenset(run.statements())
    filled = {(way, place) for place, argument in enumerate(run.arguments) if argument}
    kinds = {repr(run.result)[:1], ("has a part", has_part_of_another(run.arguments))}
    extremes = {(it, frozenset(run.branches)) for it in run.extremes}
    return features(run) | extremes | {*kinds, *overlaps(run.arguments), *filled}


class Lesson:
    def __init__(self, search: Search, request: dict[str, Any]) -> None:
        self.search, self.request = search, request
        self.found: list[Run] = []
        self.kept: list[Run] = []
        self.kept_calls: list[tuple[str, list[Any]]] = []
        self.avoided: dict[int, str] = {}
        self.lotteries: dict[str, list[Any]] = {}

    def learn(self) -> dict[str, Any]:
        search, source = self.search, self.search.source
        first = search.run(None, [], Script([], []))
        if first.ending in ("crashed", "endless"):
            raise refusal_of(first)
        examples = calls_of_examples(search, self.request["examples"])
        played = self.find_plays(first)
        for function in search.required:
            own_examples = [it for name, it in examples if name == function]
            own_played = [it for name, it in played if name == function]
            self.find_cases(
                function, own_examples, own_played, texts_for(search, function, examples)
            )
        differing = catch_mutants(search, self.found, self.kept)
        for run in self.kept:
            check_steady(search, run, [text.lower() for text in self.request["optional"]])
        plays = [run for run in self.kept if run.function is None]
        plays.sort(key=lambda run: (len(run.screens), len("".join(run.texts()))))
        has_game = bool(first.screens[0].ask or "".join(first.texts()).strip())
        reached = {line for run in self.found + self.kept for line in run.statements()}
        return {
            "functions": [self.function_data(name) for name in search.required],
            "plays": [play_data(search, run) for run in plays] if has_game else [],
            "calls": self.calls_in([*source.functions]),
            "literals": sorted(source.literals),
            "numbers": source.numbers(),
            "has_fixed_seed": source.has_fixed_seed(),
            "printed": source.printed(),
            "unreached": source.unreached(reached),
            "avoided": sorted(self.avoided.items()),
            "differing": differing,
            "skeleton": skeleton(source, search.required, has_game),
        }

    def find_plays(self, first: Run) -> list[tuple[str, list[Any]]]:
        """Gives the calls that they make."""
        search = self.search
        if first.screens[0].ask:
            search.probe(None, [[]])
        runs = search.plays()
        added = [scripted_play(search, game) for game in self.request["transcripts"]]
        check_plays(runs + added)
        for run in sorted(runs, key=lambda run: -len(run.screens)):
            if run.error and not run.is_fragile:
                self.avoided[run.line] = f"{type(run.error).__name__} {given(run)}"
        ended = [run for run in runs if run.ending == "ended" and not run.is_fragile]
        stopped = [run for run in runs if run.ending == "stopped" and not run.is_fragile]
        ended = list({repr((it.texts(), it.typed())): it for it in ended}.values())
        kept = [run for run in added if run.ending in ("ended", "stopped")]
        # A game that is played to its end shows the most.
        for some in (ended, ended + stopped):
            cover(some, [features(run) for run in some], kept, MOST_NEEDED)
        short = with_short_screens(ended)
        some = short[:1200]
        cover(some, [close_calls(run) for run in some], kept, PLAY_ROOM)
        some = short[:500]
        cover(some, [sequels(run) for run in some], kept, PLAY_ROOM)
        self.fill(kept, short, PLAY_ROOM)
        self.found += ended
        self.kept += kept
        search.machine.recorded = search.required
        self.kept_calls = [call for run in kept for call in again(search, run, False).calls]
        search.machine.recorded = ()
        return [call for run in ended + stopped for call in run.calls]

    def fill(self, kept: list[Run], runs: list[Run], room: int) -> None:
        """Takes calls from each way through the function in turn, so rare ones get a share."""
        ids = {id(run) for run in kept}
        for run in in_turn(
            self.search.dice.shuffled(it for it in runs if id(it) not in ids), way_of
        ):
            if size_of(kept) >= room:
                return
            kept.append(run)

    def find_cases(
        self, function: str, examples: list[list[Any]], played: list[list[Any]], texts: Texts
    ) -> None:
        """`played` are the calls that the games have made."""
        undoing = [] if played else self.undoing(function)
        calls = examples + undoing + played
        search, definition = self.search, self.search.source.functions[function]
        if len(definition.args.args) == len(definition.args.defaults) and not calls:
            calls = [[]]
        known = [call for call in {repr(call): call for call in calls}.values() if is_data(call)]
        # If the games make the same few calls over and over, the handout may allow no others.
        are_all_known = not examples and len(calls) > SAME_CALLS * len(known)
        # Of a code such as Roman numerals, only what the solution writes is surely valid.
        are_all_known |= len(undoing) > PLENTY and not any(
            is_prose(it[0]) for it in undoing if len(it[0]) > 1
        )
        known = known[:20] + in_turn(search.dice.shuffled(known[20:]), kind_of_call)[:MOST_KNOWN]
        if any(search.run(function, it, Script([], [])).screens[0].ask for it in known[:20]):
            search.probe(function, known)
            known *= 1 + 20 // len(known)
        cases = Cases(search, function, known)
        if not cases.runs:
            raise self.no_cases(function, bool(calls), cases.failures)
        cases.explore(are_all_known, len(played) > PLENTY)
        if not played:
            cases.borrow(texts)
        runs = list(
            {repr((it.arguments, it.typed(), it.texts())): it for it in cases.runs}.values()
        )
        raising = [run for run in runs if run.raises]
        runs = [run for run in runs if not run.raises] + raising[:MOST_RAISING]
        runs.sort(key=lambda run: len(repr(run.arguments)))
        sure = [run for run in runs if not run.doubt]
        first = {id(run) for run in cases.known[:20]}
        kept = [run for run in sure if id(run) in first]
        cover(sure, [call_features(run) for run in sure], kept, MOST_NEEDED)
        self.fill(kept, sure, CASE_ROOM)
        is_silent = not any(run.typed() or any(run.texts()) for run in sure)
        if is_silent and any(run.screens[0].draws for run in sure):
            drawing = [run for run in kept if run.screens[0].draws]
            chosen = drawing[:: len(drawing) // MOST_LOTTERIES + 1]
            self.lotteries[function] = [self.lottery(run, len(chosen)) for run in chosen]
        doubtful = search.dice.shuffled(run for run in runs if run.doubt)
        doubtful = in_turn(doubtful, lambda run: run.doubt)
        if is_silent and function not in self.lotteries:
            kept += self.cases_of_plays(cases, kept)
        self.found += sure
        self.kept += kept + doubtful[: CASE_ROOM // 2]

    def cases_of_plays(self, cases: Cases, kept: list[Run]) -> list[Run]:
        """The calls that the kept plays make, so that a fault in one is not blamed on the game."""
        known = {repr(run.arguments) for run in kept}
        calls = {repr(call): call for name, call in self.kept_calls if name == cases.function}
        new = [it for key, it in calls.items() if key not in known and len(key) < LONGEST_PLAYED]
        return [run for run in map(cases.call, new[:MOST_PLAYED]) if cases.is_usable(run)]

    def undoing(self, function: str) -> list[list[Any]]:
        """Calls on the texts that another function gives, if this one always undoes its work."""
        for other in self.search.required:
            runs = [it for it in self.found if it.function == other != function and it.arguments]
            runs = [it for it in runs if type(it.result) is str and it.result != it.arguments[0]]
            calls = [[run.result, *run.arguments[1:]] for run in runs]
            results = (self.search.run(function, call, Script([], [])).result for call in calls)
            if runs and all(result == run.arguments[0] for result, run in zip(results, runs)):
                return calls
        return []

    def no_cases(self, function: str, has_calls: bool, failures: list[Run]) -> Refusal:
        if failures:
            return refusal_of(failures[0])
        definition = self.search.source.functions[function]
        leave_out = "leave it out of `functions` in lab.toml"
        if has_calls:
            cause = f"no call of {function} takes and gives only numbers, strings and collections"
            return Refusal(definition.lineno, cause, leave_out)
        remedy = f'add one to lab.toml, as in examples = ["{function}(...)"], or {leave_out}'
        return Refusal(definition.lineno, f"nothing shows how {function} is called", remedy)

    def lottery(self, run: Run, lotteries: int) -> dict[str, object]:
        size = 10**9
        ends = [[[{"index": index, "size": size}] * 50] for index in (0, size - 1)]
        players: list[Player] = [Script([], draws) for draws in ends]
        players += [Script([], [])] * (LOTTERY_DRAWS // lotteries)
        results, counts = {}, Counter[str]()
        # Each result that is a list, whatever its order.
        bags = set()
        for player in players:
            one = self.search.run(run.function, run.arguments, player)
            changes = run.after != run.arguments
            result = portable((one.result, *one.after) if changes else one.result)
            results[repr(result)] = result
            counts[repr(result)] += 1
            if type(one.result) is list and not changes:
                bags.add(tuple(sorted(map(repr, one.result))))
        ordering = {"sort", "sorted", "shuffle", "sample"}
        calls = self.calls_in([run.function or ""])
        return {
            "has_open_order": len(bags) == len(results) and ordering.isdisjoint(calls),
            "arguments": portable(run.arguments),
            "changes_arguments": run.after != run.arguments,
            "results": [(results[key], count) for key, count in counts.items()],
        }

    def function_data(self, name: str) -> dict[str, Any]:
        source = self.search.source
        runs = [run for run in self.kept if run.function == name]
        if name in self.lotteries:
            runs = [run for run in runs if not run.screens[0].draws]
        runs.sort(key=lambda run: (bool(run.doubt), len(run.screens), len(repr(run.arguments))))
        return {
            "name": name,
            "parameters": source.parameters(name),
            "calls": self.calls_in(sorted(source.reaches(name))),
            "unordered": self.unordered(name),
            "cases": [self.case_data(run) for run in runs],
            "lotteries": self.lotteries.get(name, []),
        }

    def unordered(self, function: str) -> list[int]:
        source = self.search.source
        names = [f"{function}.{it}" for it in source.parameters(function)]
        named = [place for place, name in enumerate(names) if name in self.request["any_order"]]
        return named + source.unordered_parameters(function)

    def case_data(self, run: Run) -> dict[str, Any]:
        other = again(self.search, run, reverses_sets=True)
        return {
            "arguments": portable(run.arguments),
            "result": portable(run.result),
            "result_in_other_order": portable(other.result),
            "has_separate_lists": not holds_a_list_twice(run.result),
            "raises": run.raises,
            "after": portable(run.after),
            "doubt": run.doubt,
            "play": play_data(self.search, run),
        }

    def calls_in(self, functions: list[str]) -> list[str]:
        """The names that these functions call."""
        definitions = [self.search.source.functions[name] for name in functions]
        return sorted({called(node) for it in definitions for node in ast.walk(it)} - {""})
