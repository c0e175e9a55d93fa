#!/usr/bin/env python3
"""Times playgrade's solver beside Alex Selby's, for docs/solver-benchmarks.md.

    benches/solver.py target/release/playgrade PEER LISTS [fast] [optimal] [scale] [proof]
        [totals] [dense]

PEER is the `wordle` program, in its checkout of github.com/alex1770/wordle. LISTS is a folder with
secrets-2315.txt, secrets-2309.txt, guesses-12972.txt and guesses-14855.txt. Every time is that of a
whole process.
"""

from __future__ import annotations

import argparse
import csv
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

KERNELS = ("avx512", "avx2", "portable")
OPENERS = ("salet", "reast", "crate", "slate", "crane")
SAMPLE = 500
BUILT_IN = Path(__file__).resolve().parent.parent / "words" / "words.txt"


class Job(NamedTuple):
    command: list[str]
    kernel: str = ""


class Run(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    total: int


def run(job: Job) -> Run:
    """Runs in an empty folder, so that no saved search or table of scores is found."""
    environment = {**os.environ, "PLAYGRADE_KERNEL": job.kernel}
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as out:
        start = time.perf_counter()
        child = subprocess.Popen(job.command, cwd=folder, env=environment, stdout=out, stderr=out)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        text = out.read().decode()
    total = re.search(
        r"^(?:total +|Best first guess score = |   1  [a-z]+ +)(\d+)", text, re.MULTILINE
    )
    if child.returncode != 0 or total is None:
        sys.exit(f"{' '.join(job.command)} failed:\n{text}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6, int(total[1]))


def medians(jobs: Sequence[Job], rounds: int) -> list[Run]:
    """The jobs take turns, so that a change in the machine's load falls on all alike."""
    runs = [[run(job) for job in jobs] for _ in range(rounds)]
    return [
        Run(
            statistics.median(one.wall for one in same),
            statistics.median(one.cpu for one in same),
            max(one.megabytes for one in same),
            same[0].total,
        )
        for same in zip(*runs)
    ]


def table(heads: str, rows: Sequence[str]) -> None:
    for row in (heads, " | ".join("---" for _ in heads.split("|")), *rows):
        print(f"| {row} |")
    print(flush=True)


class Bench:
    def __init__(self, playgrade: Path, peer: Path, lists: Path) -> None:
        self.solve = [str(playgrade), "solve", "--all"]
        self.playgrade, self.lists, self.checkout = str(playgrade), lists, peer.parent
        secrets, guesses = str(lists / "secrets-2315.txt"), str(lists / "guesses-12972.txt")
        self.ours = [*self.solve, "--secrets", secrets, "--guesses", guesses]
        self.peer = [str(peer), "-h", secrets, "-a", guesses]
        self.kernels = [kernel for kernel in KERNELS if self.has(kernel)]

    def has(self, kernel: str) -> bool:
        environment = {**os.environ, "PLAYGRADE_KERNEL": kernel}
        return (
            subprocess.run(self.solve, env=environment, capture_output=True, check=False).returncode
            == 0
        )

    def fast(self) -> None:
        jobs = [
            Job([*self.ours, "--opener", "salet", "--jobs", "1"], kernel) for kernel in self.kernels
        ]
        runs = medians([Job([*self.peer, "-w", "salet", "-n1"]), *jobs], 15)
        rows = [
            f"{name} | {one.total} | {one.wall * 1e3:.1f} | {one.cpu * 1e3:.1f} | "
            f"{runs[0].wall / one.wall:.0f}"
            for name, one in zip(["peer, greedy", *self.kernels], runs)
        ]
        table("solver | total | wall, ms | CPU, ms | times faster", rows)

    def optimal(self) -> None:
        setups = [*((kernel, "1") for kernel in self.kernels), (self.kernels[0], "2")]
        rows, walls = [], []
        for opener in OPENERS:
            search = [*self.ours, "--strategy", "optimal", "--max-guesses", "6", "--opener", opener]
            runs = [run(Job([*self.peer, "-w", opener]))]
            runs += medians([Job([*search, "--jobs", jobs], kernel) for kernel, jobs in setups], 9)
            if len({one.total for one in runs}) != 1:
                sys.exit(f"the totals for {opener} differ: {runs}")
            walls.append([one.wall for one in runs])
            rows.append(
                f"{opener} | {runs[0].total} | " + " | ".join(f"{wall:.3f}" for wall in walls[-1])
            )
        sums = [sum(column) for column in zip(*walls)]
        rows.append("sum | | " + " | ".join(f"{wall:.3f}" for wall in sums))
        rows.append("times faster | | " + " | ".join(f"{sums[0] / wall:.0f}" for wall in sums))
        names = [kernel + (", two cores" if jobs == "2" else "") for kernel, jobs in setups]
        table(" | ".join(["opener", "total", "peer", *names]), rows)
        print(f"Two cores give {sums[1] / sums[-1]:.2f} times one.\n")

    def scale(self) -> None:
        real = BUILT_IN.read_text().split()
        draw = random.Random(1)
        # Each place draws from its letters in the built-in list, so the words are much alike.
        generated = dict.fromkeys(real)
        while len(generated) < 10 * len(real):
            generated["".join(draw.choice(real)[place] for place in range(5))] = None
        with tempfile.TemporaryDirectory() as folder:
            lists = {
                "words/words.txt": BUILT_IN,
                "guesses-14855.txt": self.lists / "guesses-14855.txt",
            }
            for times in (5, 10):
                path = lists[f"generated, {times} times built-in"] = Path(folder) / f"{times}.txt"
                path.write_text("\n".join(list(generated)[: times * len(real)]))
            runs = medians(
                [
                    Job([*self.solve, "--jobs", "1", "--words", str(path)])
                    for path in lists.values()
                ],
                5,
            )
        rows = [
            f"{name} | {one.total} | {one.wall:.3f} | {one.megabytes:.0f}"
            for name, one in zip(lists, runs)
        ]
        table("list | total | wall, s | most memory, MB", rows)

    def proof(self) -> None:
        rows = []
        for name, command in [("2,315 / 12,972", self.ours), ("built-in", self.solve)]:
            one = run(Job([*command, "--strategy", "optimal", "--jobs", "2"]))
            rows.append(
                f"{name} | {one.total} | {one.wall:.0f} | {one.cpu:.0f} | {one.megabytes:.0f}"
            )
        table("lists | total | wall, s | CPU, s | most memory, MB", rows)

    def totals(self) -> None:
        """Holds the totals of a random sample of openers against the peer's published table."""
        lines = (self.checkout / "results_easy_nyt20220830").read_text().splitlines()
        sample = random.Random(16).sample([line.split() for line in lines], SAMPLE)
        published = {opener: total for opener, _, total in sample}
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder) / "totals.csv"
            command = [self.playgrade, "openers", "--all", *published, "--strategy", "optimal"]
            command += ["--secrets", str(self.lists / "secrets-2309.txt"), "--max-guesses", "6"]
            command += ["--guesses", str(self.lists / "guesses-14855.txt"), "--csv", str(out)]
            one = run(Job([*command, "--jobs", "2"]))
            found = {row["opener"]: row["total"] for row in csv.DictReader(out.open())}
        equal = sum(found.get(opener) == total for opener, total in published.items())
        row = f"{SAMPLE} | {equal} | {one.wall:.0f} | {one.cpu:.0f} | {one.megabytes:.0f}"
        table("openers | equal to the peer's | wall, s | CPU, s | most memory, MB", [row])

    def dense(self) -> None:
        """Every legal guess is a secret, which the peer cannot finish."""
        words = str(self.checkout / "wordlist_nyt20220215_all")
        command = [*self.solve, "--words", words, "--opener", "lants", "--max-guesses", "6"]
        one = run(Job([*command, "--strategy", "optimal", "--jobs", "2", "--time-limit", "1m"]))
        table("total | wall, s | CPU, s", [f"{one.total} | {one.wall:.0f} | {one.cpu:.0f}"])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in ("playgrade", "peer", "lists"):
        parser.add_argument(name, type=lambda text: Path(text).resolve())
    parser.add_argument("sections", nargs="*", help="all by default")
    args = parser.parse_args()
    bench = Bench(args.playgrade, args.peer, args.lists)
    sections = {
        "fast": bench.fast,
        "optimal": bench.optimal,
        "scale": bench.scale,
        "proof": bench.proof,
        "totals": bench.totals,
        "dense": bench.dense,
    }
    if not set(args.sections) <= set(sections):
        parser.error(f"the sections are {', '.join(sections)}")
    for name in args.sections or sections:
        print(f"## {name}\n", flush=True)
        sections[name]()


if __name__ == "__main__":
    main()
