"""Finds the calls that a function is tried with."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Any

from .arguments import Varier, deepened, is_nest, is_prose, one_less
from .common import portable, revived
from .examples import Texts
from .hints import Hints
from .runs import Run
from .scripts import script_of
from .search import Search, features
from .traits import Path, Trait, Traits, is_number

ROUNDS, TRIES, MOST_RUNS = 4, 500, 150
PROMISE = 10
MOST_TICKS = 400_000
# A larger call is tried, but not varied.
LARGEST_VARIED = 1500
# With this many calls from real games, what held in all of them is no accident.
PLENTY = 25
# From what a branch is most likely meant for.
MILDEST_FIRST = ["beyond", "outside", "equal", "greater", "empty", "zero", "repeat"]
MILDEST_FIRST += ["repeated name", "unlisted"]
NEVER = {"type", "shape"}
COUNTING = {"no index", "too many"}
DOUBTS = {
    "empty": "an argument is empty, as in no example",
    "zero": "an argument is 0, as in no example",
    "equal": "two arguments are equal, as in no example",
    "repeat": "a list holds an item twice, as in no example",
}


def is_data(value: Any) -> bool:
    """Whether a value reaches another process whole."""
    sent = portable(value)
    return bool(revived(sent) == value) and "'repr': 'a " not in repr(sent)


def turned(value: Any) -> Any:
    if isinstance(value, dict):
        return dict(reversed(value.items()))
    if isinstance(value, str):
        return " ".join(value.split(" ")[::-1])
    return value[::-1] if isinstance(value, list) else value


class Cases:
    """`runs` are the fair calls that have been found, and start with the known ones."""

    def __init__(self, search: Search, function: str, known: list[list[Any]]) -> None:
        self.search, self.function = search, function
        self.hints = Hints(search.source.functions[function])
        self.seen = {repr(call) for call in known}
        tried = [self.call(call) for call in known]
        self.failures = [run for run in tried if run.ending in ("crashed", "endless")]
        self.runs = [run for run in tried if self.is_usable(run)]
        self.known = list(self.runs)
        self.reached = {it for run in self.runs for it in features(run)}
        self.ticks = 0
        # A function that answers yes or no may be the one that tests a date.
        self.takes_dates = bool(self.hints.ranges()) and all(
            self.hints.is_on_calendar(run.arguments) and not isinstance(run.result, bool)
            for run in self.known
        )

    def call(self, arguments: list[Any]) -> Run:
        return self.search.fair_run(self.function, arguments)

    def is_usable(self, run: Run) -> bool:
        is_whole = run.ending == "ended" and not run.is_fragile
        return is_whole and is_data(run.result) and is_data(run.after)

    def explore(self, are_all_known: bool, is_played: bool) -> None:
        calls = [run.arguments for run in self.known]
        reads = any(run.typed() for run in self.known)
        if reads or any(run.screens[0].draws and run.texts()[0] for run in self.known):
            more = (self.call(self.search.dice.choice(calls)) for _ in range(MOST_RUNS * 2))
            self.runs += filter(self.is_usable, more)
        if reads:
            self.runs += filter(self.is_usable, self.with_two_slips())
        if reads or are_all_known:
            return
        if not any(call and len(repr(call)) < LARGEST_VARIED for call in calls):
            return
        implied = [run for run in map(self.call, self.implied(calls[:5])) if self.is_usable(run)]
        self.known += implied
        self.runs += implied
        traits = Traits(calls, self.search.source.literals, self.search.lists_of_names())
        if len(calls) >= PLENTY and is_board(traits):
            return
        if is_played:
            traits.keep_to_steps()
        elif self.hints.compares_lengths():
            traits.allow_any_length()
        if self.takes_dates:
            traits.ranges.update(self.hints.ranges())
        if self.hints.settles_repeats():
            traits.allowed |= {("repeat", path) for path in traits.values}
        is_symmetric = self.is_symmetric(self.known) and len(calls) < PLENTY
        odd: list[tuple[set[Trait], Run]] = []
        for _ in range(ROUNDS):
            odd += self.vary(traits)
            odd = self.admit(traits, odd)
            if is_symmetric and self.is_symmetric(self.runs[-60:], 0.9):
                traits.allowed |= {("unsorted", path) for path in traits.values}
        self.doubt(traits, [] if is_played else odd, is_symmetric)

    def with_two_slips(self) -> Iterator[Run]:
        """A function that tests a line in two loops lets a second bad line past the first test."""
        run, asks = next(run for run in self.known if run.typed()), self.search.asks
        fair = asks.fair.get(asks.fields[run.screens[0].ask or ""], {})
        slips = [recipe for recipe, slip in fair.items() if slip]
        for pair in product(slips, repeat=2):
            yield self.search.fair_run(self.function, run.arguments, *pair)

    def implied(self, calls: list[list[Any]]) -> Iterator[list[Any]]:
        """Calls that the solution is plainly meant for, though no example is like them."""
        source = self.search.source
        for call in calls:
            if source.is_recursive(self.function) and any(map(is_nest, call)):
                yield from ([deepened(it, levels) for it in call] for levels in (1, 4))
            for place in self.hints.may_be_zero():
                if place < len(call) and is_number(call[place]):
                    yield [*call[:place], 0, *call[place + 1 :]]

    def vary(self, traits: Traits) -> Iterator[tuple[set[Trait], Run]]:
        """Adds the calls that keep to the traits, and gives those that break only a few."""
        dice, count = self.search.dice, 0
        varier = Varier(traits, self.search.source.numbers(), dice)
        parents = [run for run in self.runs if len(repr(run.arguments)) < LARGEST_VARIED]
        for _ in range(TRIES):
            parent = dice.choice(parents)
            try:
                arguments = varier.vary(parent.arguments, parent.gaps) if parent.arguments else []
            except TypeError:
                continue  # A set or a dictionary cannot hold what was made up.
            if repr(arguments) in self.seen or count > MOST_RUNS or self.ticks > MOST_TICKS:
                continue
            if self.takes_dates and not self.hints.is_on_calendar(arguments):
                continue
            new = traits.new_in(arguments)
            if len({trait[0] for trait in new}) > 3 or any(trait[0] in NEVER for trait in new):
                continue
            if "repeat" in kinds_of(new) and self.hints.rules_out_repeats():
                continue
            self.seen.add(repr(arguments))
            run = self.call(arguments)
            self.ticks += run.ticks
            # A call that makes the solution work hard could be too much for a slower right program.
            if not self.is_usable(run) or run.ticks > 2000 + max(it.ticks for it in self.known):
                continue
            if new:
                yield new, run
                continue
            count += 1
            self.runs.append(run)
            # A call that gets somewhere new is the best start for getting further.
            parents += [run] * (PROMISE if features(run) - self.reached else 1)
            self.reached |= features(run)

    def admit(self, traits: Traits, odd: list[tuple[set[Trait], Run]]) -> list[Any]:
        """Allows what a branch of the function needs, and gives the calls that are left."""

        def oddness(entry: tuple[set[Trait], Run]) -> tuple[object, ...]:
            kinds = {trait[0] for trait in entry[0]}
            order = [MILDEST_FIRST.index(it) if it in MILDEST_FIRST else 99 for it in kinds]
            is_past_edges = all(gap != 0 for _, gap in entry[1].edges)
            return max(order), is_past_edges, len(entry[0]), len(repr(entry[1].arguments))

        left = []
        for new, run in sorted(odd, key=oddness):
            is_mild = all(trait[0] in MILDEST_FIRST[:4] for trait in new)
            is_repeat = any(trait[0].startswith("repeat") for trait in new)
            needs = run.statements() | (set() if run.result is None or is_repeat else run.branches)
            needs |= {("edge", it) for it in run.edges if is_mild}
            if needs - self.reached:
                traits.allow(run.arguments)
                self.runs.append(run)
                self.reached |= features(run)
            else:
                left.append((new, run))
        return left

    def depends_on_order(self, run: Run) -> bool:
        arguments = [turned(argument) for argument in run.arguments]
        again = self.search.run(self.function, arguments, script_of(run))
        return bool(again.result != run.result)

    def is_symmetric(self, runs: list[Run], share: float = 1) -> bool:
        has_result = any(run.result is not None for run in runs)
        steady = sum(not self.depends_on_order(run) for run in runs)
        return has_result and steady >= share * len(runs)

    def counting_paths(self, traits: Traits) -> list[Path]:
        """The numbers whose every step has changed a result that is no number, as in a date."""
        if any(isinstance(run.result, (int, float, type(None))) for run in self.known):
            return []
        paths = [path for path, values in traits.values.items() if type(values[0]) is int]
        paths = [path for path in paths if "item" not in path and "value" not in path]
        examples = self.known[:PLENTY]
        return [
            it for it in paths if not any(self.is_same_with_one_less(run, it) for run in examples)
        ]

    def is_same_with_one_less(self, run: Run, path: Path) -> bool:
        try:
            arguments = one_less(run.arguments, path)
        except (LookupError, TypeError):
            return False  # This call has no number there.
        return bool(self.search.run(self.function, arguments, script_of(run)).result == run.result)

    def codes(self, traits: Traits) -> dict[Path, list[Any]]:
        """The known texts of each path whose form a made-up text may break."""
        found: dict[Path, list[Any]] = {}
        for run in self.known:
            for path, values in traits.by_path(run.arguments).items():
                found.setdefault(path, [*traits.names.get(path, [])]).extend(values)
        for path, values in [*found.items()]:
            is_code = any(isinstance(it, str) and not is_prose(it) for it in values)
            has_prose = any(isinstance(it, str) and len(it) > 1 and is_prose(it) for it in values)
            if not is_code or has_prose or traits.is_time(path):
                del found[path]
        return found

    def doubt(self, traits: Traits, odd: list[tuple[set[Trait], Run]], is_symmetric: bool) -> None:
        """Marks the calls on which a right program may differ."""
        made_up = self.runs[len(self.known) :]
        has_ties = is_symmetric and not self.hints.settles_repeats()
        if has_ties and self.is_symmetric(made_up[:100], 0.6):
            for run in filter(self.depends_on_order, made_up):
                run.doubt = "there is a tie, as in no example"
        for path in self.counting_paths(traits):
            for run in made_up:
                if self.is_same_with_one_less(run, path):
                    run.doubt = "a number is past the end of what it counts, as in no example"
        codes = self.codes(traits)
        for run in made_up:
            values = traits.by_path(run.arguments)
            if any(it not in known for path, known in codes.items() for it in values.get(path, [])):
                run.doubt = "a text is made up, and may not have the handout's form"
        for kind, doubt in DOUBTS.items() if len(self.known) < PLENTY else ():
            runs = [run for new, run in odd if kinds_of(new) == {kind}]
            self.add_in_doubt(runs[: 12 if kind == "repeat" else 2], doubt)
        met = {it for run in self.runs for it in run.extremes}
        runs = [
            run for new, run in odd if run.extremes - met and len(kinds_of(new) - COUNTING) <= 1
        ]
        self.add_in_doubt(runs[:12], "the solution copes with something that is in no example")
        runs = [run for new, run in odd if has_only_items_below_zero(new)]
        self.add_in_doubt(runs[:12], "a list holds a number below 0, as in no example")

    def borrow(self, texts: Texts) -> None:
        """Tries the texts of other functions' examples, where this one takes free text too."""
        first = self.known[0].arguments
        for place, text in texts:
            own = [run.arguments[place] for run in self.known if place < len(run.arguments)]
            if place < len(first) and all(type(it) is str and is_prose(it) for it in own):
                run = self.call([*first[:place], text, *first[place + 1 :]])
                if self.is_usable(run) and repr(run.arguments) not in self.seen:
                    self.add_in_doubt([run], "a text is from the examples of another function")

    def add_in_doubt(self, runs: list[Run], doubt: str) -> None:
        for run in runs:
            run.doubt = doubt
            self.runs.append(run)


def kinds_of(new: set[Trait]) -> set[str]:
    """Without those that nearly any new value has."""
    return {trait[0] for trait in new} - {"beyond", "outside"}


def has_only_items_below_zero(new: set[Trait]) -> bool:
    are_items = all(trait[1][-1] == "item" for trait in new)
    return are_items and kinds_of(new) == {"negative", "below -1"}


def is_board(traits: Traits) -> bool:
    """A board that is changed at random may be one that no game can reach."""
    lists = [path for path, values in traits.values.items() if isinstance(values[0], list)]
    return any((path, "length") in traits.fixed for path in lists)
