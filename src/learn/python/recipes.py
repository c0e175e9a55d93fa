"""Makes up lines for an ask, by recipes."""

from __future__ import annotations

import string
from typing import Any, Callable

from .common import WORDS, Dice
from .held import MOST_ITEMS, Held, any_path, text_at, value_at
from .typed import Field, Recipe, part_of

EMPTY, NONSENSE, OTHER_CASE = "an empty line", "nonsense", "the other letter case"
FRACTION, OUT_OF_RANGE = "a fraction", "a number out of range"
JUNK = ("odd", "blorp", NONSENSE)
# A recipe whose kind is "odd" gives a line that is fair only where the solution refuses it.
ODD_TEXTS: list[Recipe] = [("odd", "", EMPTY), JUNK, ("odd", "99", NONSENSE)]
ODD_NUMBERS: list[Recipe] = [
    ("odd", "", EMPTY),
    JUNK,
    ("odd", "2.5", FRACTION),
    ("odd", "0", OUT_OF_RANGE),
    ("odd", "-3", OUT_OF_RANGE),
]
MOST_PARTS, LONGEST_LINE = 4, 40


def is_spelled(field: Field) -> bool:
    """Whether the solution wants a certain length, or certain letters in certain places."""
    return bool(lengths(field))


def is_number(field: Field) -> bool:
    return field.number is not None and not is_spelled(field)


def lengths(field: Field) -> list[int]:
    length = field.inner.get("length")
    exact = [int(it) for it in length.constants(is_ordering=False) if it > 0] if length else []
    places = [key[1] for key in field.inner if isinstance(key, tuple) and key[0] == "letter"]
    # A loop over `range(len(line))` takes any length, and so comes to the last letter of junk.
    last = max((place for place in places if place is not None), default=None)
    return exact or ([last + 1] if last is not None and length is None else [])


def number_recipes(field: Field) -> list[Recipe]:
    found: list[Recipe] = [("number",), ("edge",), ("near held",)]
    return [*found, ("multiple",)] if field.divisors else found


def worth_trying(field: Field, held: Held, given: list[str], dice: Dice) -> list[Recipe]:
    found: list[Recipe] = [("keyword", text) for text in field.keywords()]
    found += [("given", line) for line in given if field.outer is None]
    if is_number(field):
        return [*found, *ODD_NUMBERS, *number_recipes(field)]
    found += [*ODD_TEXTS, ("word",), ("letter",), ("compared",), ("mixed",), ("kept",)]
    letter = field.inner.get(("letter", None))
    if letter and letter.is_classified:
        found.append(("sentence",))
    for length in lengths(field):
        found += [("spelled", length + more) for more in (-1, 0, 1) if length + more > 0]
        found.append(("misspelled", length))
    if field.separator:
        first = part_of(field, "", 0)
        commands = [text for text in first.keywords() if text.isalpha()]
        # Beside "quit", a line may start with a value, as "2 3" does.
        if not commands or first.number or len(first.texts) > len(commands):
            commands.append("")
        counts = field.within("count").constants(is_ordering=False)
        most = max([MOST_PARTS, *map(int, counts)])
        found += [("parts", it, count) for it in commands for count in range(1, min(most, 12) + 1)]
    for _ in range(4):
        path = any_path(held, dice)
        whole = held[path[0]]
        if text_at(held, path, dice):
            found += [(it, path) for it in ("held", "letter of", "word of", "like", "anagram")]
        if isinstance(whole, (list, tuple)) and 1 < len(whole) <= LONGEST_LINE:
            found += [("joined", path[0], field.separator or "")]
    return found


class Writer:
    """Follows recipes. Each method gives a line, or `None` if it cannot make one just now."""

    def __init__(
        self,
        held: Held,
        earlier: list[str],
        anagrams: dict[str, list[str]],
        dice: Dice,
        choose: Callable[[Field], Recipe | None],
    ) -> None:
        self.held, self.anagrams, self.dice, self.choose = held, anagrams, dice, choose
        self.earlier = earlier
        self.used: list[tuple[Field, Recipe, str]] = []

    def write(self, field: Field) -> str | None:
        for _ in range(8):
            recipe = self.choose(field)
            if recipe is None:
                return None
            method = getattr(self, "write_" + recipe[0].replace(" ", "_"))
            line: str | None = method(field, *recipe[1:])
            if line is not None:
                self.used.append((field, recipe, line))
                return line
        return None

    def write_keyword(self, field: Field, text: str, *slip: str) -> str:
        return text

    write_given = write_odd = write_keyword

    def write_word(self, field: Field) -> str:
        return self.dice.choice(WORDS)

    def write_letter(self, field: Field) -> str:
        return self.dice.choice(string.ascii_lowercase)

    def write_mixed(self, field: Field) -> str:
        word = self.dice.choice(WORDS)
        pieces = [word, word.title(), word[:2].upper(), str(self.dice.below(100)), "!"]
        return "".join(self.dice.shuffled(pieces)[: self.dice.between(1, 4)])

    def write_sentence(self, field: Field) -> str:
        first, second = self.dice.choice(WORDS), self.dice.choice(WORDS)
        return first.title() + self.dice.choice([" ", ", "]) + second + self.dice.choice(["", "!"])

    def write_compared(self, field: Field) -> str | None:
        texts = [text for text in field.texts if text.strip() and text not in field.keywords()]
        return self.dice.choice(texts) if texts else None

    def write_kept(self, field: Field) -> str | None:
        """A word that was typed earlier and is now in a collection, as an item in a cart is."""
        collections = [it for it in self.held.values() if isinstance(it, (list, set, dict))]
        items = {
            str(item)
            for it in collections
            if len(it) < MOST_ITEMS
            for item in it
            if isinstance(item, str)
        }
        words = [
            word for word in " ".join(self.earlier).split() if word.isalpha() and len(word) > 1
        ]
        kept = [word for word in words[-20:] if word in items]
        return self.dice.choice(kept) if kept else None

    def write_held(self, field: Field, path: Any) -> str | None:
        return text_at(self.held, path, self.dice)

    def write_letter_of(self, field: Field, path: Any) -> str | None:
        letters = [it for it in self.write_held(field, path) or "" if it.isalpha()]
        return self.dice.choice(letters) if len(letters) > 1 else None

    def write_word_of(self, field: Field, path: Any) -> str | None:
        words = [it for it in (self.write_held(field, path) or "").split() if it.isalpha()]
        return self.dice.choice(words) if len(words) > 1 else None

    def write_like(self, field: Field, path: Any) -> str | None:
        """A held text with its letters in another order, or with another last digit."""
        text = self.write_held(field, path)
        if text and text[-1].isdigit() and not is_spelled(field):
            return text[:-1] + self.dice.choice("12345678")
        return "".join(self.dice.shuffled(text)) if text and text.isalnum() else None

    def write_anagram(self, field: Field, path: Any) -> str | None:
        """An entry of a data file with the letters of a held text."""
        text = self.write_held(field, path) or ""
        others = [it for it in self.anagrams.get("".join(sorted(text)), []) if it != text]
        return self.dice.choice(others) if others else None

    def write_joined(self, field: Field, name: str, separator: str) -> str | None:
        items = self.held.get(name)
        if not isinstance(items, (list, tuple)) or {type(it) for it in items} not in ({str}, {int}):
            return None
        # A code may be given in another order. A phrase is only ever given whole or in part.
        if self.dice.chance(0.3):
            items = items[: items.index(" ")] if " " in items else self.dice.shuffled(items)
        text = separator.join(map(str, items))
        return text if len(text) <= LONGEST_LINE and text.isprintable() else None

    def write_spelled(self, field: Field, length: int) -> str:
        return "".join(self.dice.choice(alphabet(field, place)) for place in range(length))

    def write_misspelled(self, field: Field, length: int) -> str | None:
        line, place = self.write_spelled(field, length), self.dice.below(length)
        letters = "".join(alphabet(field, place)).lower()
        others = [it for it in ("z", "9", "0", chr(ord(max(letters)) + 1)) if it not in letters]
        others = [it for it in others if it.isalnum()]
        return line[:place] + self.dice.choice(others) + line[place + 1 :] if others else None

    def write_parts(self, field: Field, command: str, count: int) -> str | None:
        parts = [command] if command else []
        for place in range(len(parts), count):
            part = self.write(part_of(field, command.lower(), place))
            if not part:
                return None
            parts.append(part)
        return (field.separator or " ").join(parts)

    def write_number(self, field: Field) -> str | None:
        bounds = field.constants(is_ordering=True)
        if stated := unchecked_range(field):
            return written(field, self.dice.between(*stated))
        least = bounds[0] if len(bounds) > 1 else 1
        tops = [it for it in (*bounds, *(2 * it for it in bounds[-1:])) if it > least + 1]
        top = self.dice.choice(tops + tops[:-1] * 3 or [5, 12, 60, 250])
        number: float = self.dice.between(int(least), int(top))
        if field.number is float and self.dice.chance(0.3):
            number += self.dice.choice([0.25, 0.5, 0.75])
        return written(field, number)

    def write_multiple(self, field: Field) -> str | None:
        """Such as a year that ends a century, or some hours in seconds."""
        divisor = self.dice.choice(sorted(field.divisors))
        rest = self.dice.choice([0, self.dice.below(divisor)])
        return written(field, divisor * self.dice.between(1, 20) + rest)

    def write_edge(self, field: Field) -> str | None:
        if not field.numbers:
            return None
        numbers = self.dice.choice(list(field.numbers.values()))
        return self.near(field, self.dice.choice(sorted(numbers) or [1]))

    def write_near_held(self, field: Field) -> str | None:
        for _ in range(6):
            value = value_at(self.held, any_path(self.held, self.dice), self.dice)
            if isinstance(value, (int, float)) and not isinstance(value, bool):
                return self.near(field, value)
        return None

    def near(self, field: Field, number: float) -> str | None:
        return written(field, number + self.dice.choice([-1, 0, 0, 1]))


def unchecked_range(field: Field) -> tuple[int, int] | None:
    """A prompt's range, if the solution trusts the player to keep to it. A student may not."""
    return field.stated if len(field.constants(is_ordering=True)) < 2 else None


def written(field: Field, number: float) -> str | None:
    """A number as a person types it, if the ask is meant for such numbers."""
    lowest = min((it for seen in field.numbers.values() for it in seen), default=0)
    if not abs(number) < 1e7 or (number <= 0 and lowest >= 0):
        return None
    if (stated := unchecked_range(field)) and not stated[0] <= number <= stated[1]:
        if number not in field.constants(is_ordering=False):
            return None
    if number == int(number):
        return str(int(number))
    return f"{number:.2f}".rstrip("0") if field.number is float else None


def alphabet(field: Field, place: int) -> list[str]:
    """The letters that the solution takes at one place of a line."""
    for key in (("letter", place), ("letter", None)):
        letter = field.inner.get(key)
        if letter is None:
            continue
        if texts := [text for text in letter.texts if len(text) == 1 and text.strip()]:
            return texts
        if letter.number:
            ends = [int(it) for seen in letter.numbers.values() for it in seen if 0 <= it <= 9]
            return [str(it) for it in range(min(ends, default=1), max(ends, default=9) + 1)]
    return list("123456789" if field.number else string.ascii_lowercase)
