"""Follows a typed line through the solution, to learn what each ask takes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Callable

# A way to make up a line: its kind, and then whatever that kind needs.
Recipe = tuple[Any, ...]

MOST_KEYWORDS = 15
MOST_COMPARED = 80


@dataclass
class Trial:
    """What has come of one recipe at one field."""

    uses: int = 0
    # The uses in which the solution found the line among values of its own.
    matches: set[int] = field(default_factory=set)
    refusals: int = 0
    crashes: int = 0
    endings: int = 0
    echoes: int = 0
    lines: set[str] = field(default_factory=set)
    # What has run right after it, and at the end of a short play with no other odd line.
    statements: set[int] = field(default_factory=set)
    ending: set[int] = field(default_factory=set)


class Field:
    """What the solution does with a typed line, or with a part or a letter of one."""

    def __init__(self, literals: set[str], outer: Field | None = None) -> None:
        self.literals = literals
        self.outer = outer
        self.inner: dict[object, Field] = {}
        # The texts that it is compared with, and whether each is written in the solution.
        self.texts: dict[str, bool] = {}
        # For each comparison, whether it orders, and the numbers on its other side.
        self.numbers: dict[tuple[int, bool], set[float]] = {}
        # The numbers by which it is divided for the remainder.
        self.divisors: set[int] = set()
        self.number: type | None = None
        # The least and the greatest number that its latest prompt asks for.
        self.stated: tuple[int, int] | None = None
        self.folds_case = False
        # It is asked whether it is a letter, or a capital.
        self.is_classified = False
        self.separator: str | None = None
        self.is_looped = False
        self.trials: dict[Recipe, Trial] = {}
        self.latest = Trial()

    def within(self, key: object) -> Field:
        if key not in self.inner:
            self.inner[key] = Field(self.literals, self)
        return self.inner[key]

    def keywords(self) -> list[str]:
        written = [text for text, is_written in self.texts.items() if is_written]
        fixed = written + [f"{number:g}" for number in self.constants(is_ordering=False)]
        return list(dict.fromkeys(fixed)) if len(fixed) <= MOST_KEYWORDS else []

    def constants(self, is_ordering: bool) -> list[float]:
        """The numbers that it is compared with every time."""
        sides = [seen for key, seen in self.numbers.items() if key[1] == is_ordering]
        return sorted({number for seen in sides if len(seen) <= 2 for number in seen})

    def meets_text(self, text: str, is_written: bool) -> None:
        if len(self.texts) < MOST_COMPARED and text.isprintable():
            self.texts.setdefault(text, is_written)

    def meets_number(self, place: int, is_ordering: bool, number: float) -> None:
        seen = self.numbers.setdefault((place, is_ordering), set())
        if len(seen) < MOST_COMPARED and abs(number) < 1e9:
            seen.add(number)

    def matches(self) -> None:
        self.latest.matches.add(self.latest.uses)
        if self.outer:
            self.outer.matches()


class Followed:
    """A value that comes from a typed line."""

    origin: Field
    # Whether the solution is running. What the learner does with a value says nothing of an ask.
    is_in_solution = True
    # What has been added to a typed number, as in `int(line) - 1`.
    offset = 0

    @property
    def field(self) -> Field:
        return self.origin if Followed.is_in_solution else Field(set())

    def __deepcopy__(self, memo: object) -> Followed:
        return self


def follow(kind: Callable[[Any], Any], value: object, field: Field, offset: int = 0) -> Any:
    followed = kind(value)
    followed.origin, followed.offset = field, offset
    return followed


class Real(Followed, float):
    pass


class Whole(Followed, int):
    def __sub__(self, other: Any) -> Any:
        result = int(self) - other
        return follow(Whole, result, self.field, self.offset - 1) if other == 1 else result

    def __mod__(self, other: Any) -> Any:
        if type(other) is int and 1 < other < 10**4 and len(self.field.divisors) < MOST_KEYWORDS:
            self.field.divisors.add(other)
        return int(self) % other

    def __eq__(self, other: object) -> bool:
        if int(self) == other and not isinstance(other, Followed):
            self.field.matches()
        return int(self) == other

    __hash__ = int.__hash__


class Parts(Followed, list[Any]):
    def __iter__(self) -> Iterator[Any]:
        self.field.is_looped = True
        return super().__iter__()


class Text(Followed, str):
    def __eq__(self, other: object) -> bool:
        is_equal = str.__eq__(self, other) is True
        if type(other) is str:
            self.field.meets_text(other, other in self.field.literals)
            if is_equal:
                self.field.matches()
        return is_equal

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __bool__(self) -> bool:
        self.field.meets_text("", True)
        return len(self) > 0

    def __getitem__(self, key: Any) -> Any:
        start = key if isinstance(key, int) else key.start or 0
        is_whole = isinstance(key, slice) and key.step is not None
        place = start if start >= 0 and not is_whole else None
        return follow(Text, str(self)[key], self.field.within(("letter", place)))

    def __iter__(self) -> Iterator[str]:
        letters = self.field.within(("letter", None))
        return (follow(Text, letter, letters) for letter in str(self))

    def split(self, sep: Any = None, maxsplit: Any = -1) -> Any:
        self.field.separator = sep or " "
        parts = str(self).split(sep, maxsplit)
        command = parts[0].lower() if parts else ""
        fields = [part_of(self.field, command, place) for place in range(len(parts))]
        return follow(Parts, [follow(Text, *pair) for pair in zip(parts, fields)], self.field)

    def startswith(self, prefix: Any, *more: Any) -> bool:
        for text in [prefix] if isinstance(prefix, str) else prefix:
            self.field.meets_text(str(text), text in self.field.literals)
        return str(self).startswith(prefix, *more)

    def isdigit(self) -> bool:
        self.field.number = self.field.number or int
        return str(self).isdigit()

    isnumeric = isdecimal = isdigit


def part_of(line: Field, command: str, place: int) -> Field:
    """What follows a command word is another field for each command."""
    first = line.within(("part", "", 0))
    if place == 0:
        return first
    commands = [text.lower() for text in first.keywords() if text.isalpha()]
    return line.within(("part", command if command in commands else "", place))


def keep_following(name: str, folds_case: bool) -> None:
    def method(text: Text, *arguments: object) -> Any:
        text.field.folds_case |= folds_case
        return follow(Text, getattr(str, name)(text, *arguments), text.field)

    setattr(Text, name, method)


def note_classifying(name: str) -> None:
    def method(text: Text) -> Any:
        text.field.is_classified = True
        return getattr(str, name)(text)

    setattr(Text, name, method)


for _name in ("isalpha", "isupper", "islower"):
    note_classifying(_name)
for _name in ("lower", "upper", "casefold", "title", "capitalize"):
    keep_following(_name, folds_case=True)
for _name in ("strip", "lstrip", "rstrip", "replace"):
    keep_following(_name, folds_case=False)


def note_comparison(place: int, is_ordering: bool, typed: Followed, other: object) -> None:
    if isinstance(other, (Followed, bool)):
        return
    if isinstance(typed, (int, float)) and isinstance(other, (int, float)):
        typed.field.meets_number(place, is_ordering, other - typed.offset)
    elif is_ordering and isinstance(other, str) and len(other) == 1:
        # As in `"1" <= digit <= "6"`.
        ends = [ord(text) for text in [other, *typed.field.texts] if len(text) == 1]
        for code in range(min(ends), max(ends) + 1):
            typed.field.meets_text(chr(code), False)


def is_among(place: int, typed: Any, items: Any) -> bool:
    """`typed in items`, without a note for each item of a long list."""
    field = typed.field
    if isinstance(items, range) and items:
        note_comparison(place, True, typed, items[0])
        note_comparison(-place, True, typed, items[-1])
    elif isinstance(items, (str, list, tuple, set, frozenset, dict)):
        is_written = isinstance(items, str) and items in field.literals
        for count, item in enumerate(islice(items, MOST_KEYWORDS * 2)):
            if type(item) is str:
                field.meets_text(item, is_written or item in field.literals)
            else:
                note_comparison(place * 100 + count, False, typed, item)
    plain = str(typed) if isinstance(typed, str) else typed
    is_found = plain in items
    # That a word is "in" itself is an accident of strings.
    if is_found and plain != items and plain != "":
        field.matches()
    return is_found
