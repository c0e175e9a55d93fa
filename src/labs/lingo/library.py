"""The course's library for Lingo. Do not change this file."""

import os as _os
from random import *  # noqa: F403 (the course's library brings these names along)


def getWords() -> list[str]:
    """Return a new list of all the valid five-letter words."""
    path = _os.path.join(_os.path.dirname(_os.path.abspath(__file__)), "words.txt")
    with open(path, encoding="utf-8") as file:
        return file.read().split()
