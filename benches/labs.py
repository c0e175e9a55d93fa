#!/usr/bin/env python3
"""Times the learning of labs from their folders, and the grading of their classes.

usage: labs.py PLAYGRADE [--size N] LAB...

Each LAB has its programs in LAB/class. The peer is a start of Python that compiles one program.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from grading import distinct, timed


def megabytes(process: int) -> float:
    """What a process and all below it hold. A shared page counts once."""
    try:
        lines = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()
        tasks = Path(f"/proc/{process}/task").iterdir()
        children = [int(it) for task in tasks for it in (task / "children").read_text().split()]
    except OSError:
        return 0  # It has just ended.
    own = sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024
    return own + sum(map(megabytes, children))


def run(command: list[str], cache: Path) -> tuple[float, float, float]:
    """Wall and CPU seconds, and the most megabytes."""
    samples = [0.0]

    def watch() -> None:
        environment = {**os.environ, "XDG_CACHE_HOME": str(cache)}
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment) as process:
            while process.poll() is None:
                samples.append(megabytes(process.pid))
                time.sleep(0.05)
        if process.returncode:
            sys.exit(f"{command} failed")

    return (*timed(watch), max(samples))


def measure(binary: str, lab: Path, size: int, scratch: Path) -> None:
    originals = sorted(lab.glob("class/*/*.py"))
    sources = distinct([path.read_bytes() for path in originals], size)
    files = [scratch / "class" / f"s{number:04}" / originals[0].name for number in range(size)]
    for file, source in zip(files, sources):
        file.parent.mkdir(parents=True)
        file.write_bytes(source)
    settings = [binary, "settings", str(lab)]
    first, cached = run(settings, scratch)[0], run(settings, scratch)[0]
    grade = [binary, "grade", str(lab), f"{scratch}/class", "--out", f"{scratch}/out"]
    wall, cpu, peak = run(grade, scratch)
    compile_one = [
        sys.executable,
        "-c",
        "import sys; compile(open(sys.argv[1], 'rb').read(), '', 'exec')",
    ]
    sample = files[:50]
    peer = timed(lambda: [subprocess.run([*compile_one, str(it)]) for it in sample])[1] / len(
        sample
    )
    print(f"{lab.name}: learned in {first:.1f} s, and {cached:.2f} s when cached")
    print(f"  {size} programs in {wall:.1f} s and {peak:.0f} MB")
    print(f"  {cpu / size:.3f} s of CPU each, {cpu / size / peer:.1f} times a start of Python")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("playgrade")
    parser.add_argument("labs", type=Path, nargs="+")
    parser.add_argument("--size", type=int, default=24)
    args = parser.parse_args()
    for lab in args.labs:
        with tempfile.TemporaryDirectory() as scratch:
            measure(args.playgrade, lab, args.size, Path(scratch))


if __name__ == "__main__":
    main()
