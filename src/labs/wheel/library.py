"""The course's library for Wheel of Fortune. Do not change this file."""

import os
import random

_WHEEL = [700, -1]


def choose_phrase() -> list[str]:
    """Return a random phrase, as a list of characters."""
    path = os.path.join(os.path.dirname(os.path.abspath(__file__)), "phrases.txt")
    with open(path, encoding="utf-8") as file:
        return list(random.choice(file.read().splitlines()))


def list_to_string(phrase: list[str]) -> str:
    """Return the characters of a list as one string."""
    return "".join(phrase)


def spin_wheel() -> int:
    """Return a positive amount of cash, or -1 for bankrupt."""
    return random.choice(_WHEEL)


def menu() -> int:
    """Ask what the player wants to do until they type 1, 2 or 3, and return it."""
    while True:
        print("1. Spin wheel\n2. Guess phrase\n3. Quit\n")
        choice = input("Choice: ").strip()
        if choice in ("1", "2", "3"):
            return int(choice)
        print(choice + " is invalid. Try again.")
