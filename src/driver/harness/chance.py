"""Puts every source of chance, and the clock, under the run's seed."""

from __future__ import annotations

import os
import random
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Enough to shuffle a word list. Chance is ordinary again after that, so a loop
# that draws until it likes the result still ends.
STEERED_DRAWS = 2000


class Chance:
    """Installed once for all programs, and seeded in each run."""

    def __init__(self) -> None:
        self.entropy = random.Random(0)
        self.now = 0.0
        # What steering has replaced: each owner, name and value.
        self.unsteered: list[tuple[object, str, object]] = []
        self.take_entropy()
        self.take_clock()

    def seed(self, seed: int, steer: str | None) -> None:
        while self.unsteered:
            setattr(*self.unsteered.pop())
        self.entropy.seed(seed)
        random.seed()
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(self.entropy.getrandbits(32))
        self.now = 1.6e9 + self.entropy.random() * 1e8
        if steer:
            self.steer(steer == "highest")

    def take_entropy(self) -> None:
        seed = random.Random.seed

        def seed_from_run(generator: Any, a: Any = None, version: int = 2) -> None:
            seed(generator, self.entropy.getrandbits(64) if a is None else a, version)

        def urandom(size: int, flags: int = 0) -> bytes:
            return self.entropy.getrandbits(8 * size).to_bytes(size, "little")

        setattr(random.Random, "seed", seed_from_run)
        vars(random).update(seed=vars(random)["_inst"].seed, _urandom=urandom)
        vars(os).update(urandom=urandom, getrandom=urandom)

    def take_clock(self) -> None:
        def read() -> float:
            # Time moves when it is read, so a loop that waits for it ends.
            self.now += 0.001
            return self.now

        def sleep(seconds: float) -> None:
            if seconds < 0:
                raise ValueError("sleep length must be non-negative")
            self.now += seconds

        for name in ("time", "monotonic", "perf_counter", "process_time"):
            setattr(time, name, read)
            setattr(time, name + "_ns", lambda: int(read() * 1e9))
        setattr(time, "sleep", sleep)

    def take_calendar(self) -> None:
        """`datetime` reads the system's clock directly."""
        module: Any = sys.modules["datetime"]

        def now(cls: Any, tz: Any = None) -> Any:
            return cls.fromtimestamp(time.time(), tz)

        readers = dict.fromkeys(("now", "today", "utcnow"), classmethod(now))
        module.datetime = type("datetime", (module.datetime,), readers)

    def steer(self, high: bool) -> None:
        """Makes each draw the lowest or the highest that it can be."""
        draws = iter(range(STEERED_DRAWS))
        bits = self.entropy.getrandbits

        def below(generator: object, n: int) -> int:
            return bits(64) % n if next(draws, None) is None else (n - 1) * high

        def fraction(generator: object = None) -> float:
            return below(generator, 2**30) / 2**30

        for kind in (random.SystemRandom, random.Random):
            self.replace(kind, "_randbelow", below)
            self.replace(kind, "random", fraction)
        self.replace(random, "random", fraction)

    def replace(self, owner: object, name: str, value: object) -> None:
        """Sets an attribute until the next run is seeded."""
        self.unsteered.append((owner, name, getattr(owner, name)))
        setattr(owner, name, value)
