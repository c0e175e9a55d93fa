#!/usr/bin/env python3
"""Times playgrade beside check50 on one class, and on classes of growing size.

usage: grading.py PLAYGRADE CHECK50 [--classes DIR] [--sizes 100 1000] [--rounds N]
"""

from __future__ import annotations

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from classes import ROOT, programs, write_class


def timed(action: Callable[[], object]) -> tuple[float, float]:
    """Wall and CPU seconds, with those of every process that it starts."""

    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    wall, before = time.monotonic(), cpu()
    action()
    return time.monotonic() - wall, cpu() - before


def grade(binary: str, lab: str, sources: list[bytes]) -> tuple[float, float, float]:
    """Wall and CPU seconds, and the most megabytes that playgrade itself held."""
    peak = 0.0

    def run() -> None:
        nonlocal peak
        command = [binary, "grade", lab, f"{scratch}/class", "--out", f"{scratch}/out"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                    if line.startswith("VmHWM"):
                        peak = int(line.split()[1]) / 1024
                time.sleep(0.01)
        if process.returncode:
            sys.exit("playgrade failed")

    with tempfile.TemporaryDirectory() as scratch:
        write_class(lab, sources, Path(scratch, "class"))
        return (*timed(run), peak)


def check50(binary: str, sources: list[bytes]) -> tuple[float, float]:
    """One check50 for each core, with the real interpreter first on its path."""
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])

    def check(name: str) -> None:
        command = [binary, "--dev", str(ROOT / "benches" / "check50"), "--output", "json"]
        said = subprocess.run(
            command, cwd=Path(scratch, name), env={**os.environ, "PATH": path}, capture_output=True
        )
        if said.stdout.count(b'"passed"') != 12:
            sys.exit(f"check50 did not run its checks: {said}")

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        names = write_class("lingo", sources, Path(scratch))
        return timed(lambda: list(pool.map(check, names)))


def distinct(sources: list[bytes], size: int) -> list[bytes]:
    """A class of any size in which no two files are the same."""
    return [sources[n % len(sources)] + b"\n# %d\n" % n for n in range(size)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("playgrade")
    parser.add_argument("check50")
    parser.add_argument("--classes", type=Path, help="a folder with labelled lingo/ and wheel/")
    parser.add_argument("--sizes", type=int, nargs="*", default=[])
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    sources = {
        lab: [path.read_bytes() for path in programs(lab, args.classes and args.classes / lab)]
        for lab in ("lingo", "wheel")
    }

    def measure(lab: str, count: int) -> tuple[float, float]:
        wall, cpu, peak = grade(args.playgrade, lab, distinct(sources[lab], count))
        print(f"playgrade  {lab}  {count:5}  {wall:7.2f} s wall  {cpu:7.2f} s CPU  {peak:.0f} MB")
        return wall, cpu

    # The two take turns, so that a slow spell of the machine meets both.
    size, rounds = len(sources["lingo"]), []
    for _ in range(args.rounds):
        peer_wall, peer_cpu = check50(args.check50, sources["lingo"])
        print(f"check50    lingo  {size:5}  {peer_wall:7.2f} s wall  {peer_cpu:7.2f} s CPU")
        (wall, cpu), wheel_cpu = measure("lingo", size), measure("wheel", size)[1]
        rounds.append((peer_wall / wall, cpu / peer_cpu, wheel_cpu / cpu))
    for count in args.sizes:
        measure("lingo", count)
    names = ("times sooner than check50", "share of check50's CPU", "Wheel's share of Lingo's CPU")
    for name, ratios in zip(names, zip(*rounds)):
        print(f"{name}: {median(ratios):.2f} (from {min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()
