"""What a prompt says about the number that it asks for."""

from __future__ import annotations

import re

# Without its brackets or a word before it, "7-3" may be a sum to work out.
STATED_RANGE = re.compile(
    r"(?:[(\[](\d+) ?(?:-|\.\.|to) ?|(?:between|from) (\d+) (?:and|to) )(\d+)(?![.,]?\d)"
)
PART_OF_A_DATE = re.compile(r"(?:^|the |birth |enter )(month|day)\W*$", re.IGNORECASE)


def range_in(prompt: str) -> tuple[int, int] | None:
    """The numbers that a prompt asks for, as in "(1-12)", "between 1 and 100" or "the day"."""
    if found := STATED_RANGE.search(prompt):
        least, most = int(found[1] or found[2]), int(found[3])
        return (least, most) if least < most else None
    # Every month has 28 days.
    found = PART_OF_A_DATE.search(prompt)
    return (1, 12 if found[1].lower() == "month" else 28) if found else None
