"""Plays seeded games with the program on standard input, and prints all its output as JSON.

It shares nothing with playgrade, and runs only our own programs: it confines nothing.
"""

from __future__ import annotations

import builtins
import contextlib
import io
import json
import os
import random
import sys
import time
import types

WORDS = (
    "abide allay eerie erase geese ghoul guava least llama speed stale there those usual".split()
)
PHRASES = ["no way!", "bye-bye, 24/7", "a zoo's a zoo"]
MOST_LINES = 150


class Enough(BaseException):
    """The game has had all its input."""


def play(lab: str, code: types.CodeType, seed: int) -> None:
    player, wheel = random.Random(seed), random.Random(-seed)
    phrase = PHRASES[seed % len(PHRASES)]
    budget = iter(range(MOST_LINES))

    def type_line(lines: list[str]) -> str:
        if next(budget, None) is None:
            raise Enough
        line = player.choice(lines)
        print(line)
        return line

    def read(prompt: object = "") -> str:
        print(prompt, end="")
        if lab == "lingo":
            return type_line(WORDS * 2 + ["QUIT", "quit", "", "zzzzz", "cat", "n"])
        return type_line([*"abenoswyz" * 2, *[phrase] * 3, phrase[:-1], "", "ab", "4"])

    library = types.ModuleType("library")
    vars(library).update(
        {name: getattr(random, name) for name in ("choice", "randrange", "randint", "shuffle")},
        getWords=WORDS.copy,
        choose_phrase=lambda: list(phrase),
        list_to_string="".join,
        spin_wheel=lambda: wheel.choice([300, 650, 2500, -1]),
        menu=lambda: int(type_line(["1"] * 20 + ["2"] * 8 + ["3"])),
    )
    sys.modules["cs21s19"] = sys.modules["utilsWheelOfFortune"] = library
    setattr(builtins, "input", read)
    random.seed(seed)
    try:
        exec(code, {"__name__": "__main__"})
    except SystemExit:
        print("(ends)")
    except BaseException as error:
        print(f"({type(error).__name__})")
    else:
        print("(ends)")


def main() -> None:
    code = compile(sys.stdin.read(), "program", "exec")
    vars(time).update(sleep=lambda seconds: None, time=lambda: 0.0)
    vars(random).update(SystemRandom=lambda: random)
    vars(os).update(system=lambda command: 0)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        for seed in range(150):
            play(sys.argv[1], code, seed)
    print(json.dumps(output.getvalue().splitlines()))


if __name__ == "__main__":
    main()
