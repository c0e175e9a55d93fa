"""Times the marking desk's pages and saves on a class of 600.

Usage: python3 benches/desk.py target/release/playgrade [STUDENTS]

The class repeats the example class's programs, in six sections, with a part that only a person
marks, so every student is in the queue. Each starts with two overrides of another marker's.
"""

from __future__ import annotations

import html
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from collections import defaultdict
from pathlib import Path

from classes import programs, write_class

ROUNDS = 40
# Between saves, so that requests fall both during and between the writings of the report.
PAUSE = 0.2


def grade(binary: str, folder: Path, students: int) -> list[str]:
    examples = [path.read_bytes() for path in programs("lingo")]
    sources = [examples[number % len(examples)] for number in range(students)]
    names = write_class("lingo", sources, folder / "class")
    roster = [f"{name},Lab {number % 6}," for number, name in enumerate(names)]
    (folder / "roster.csv").write_text("\n".join(["username,section,Lab", *roster]))
    (folder / "lab.toml").write_text('[paper]\nparts = [{ name = "diagram", points = 10 }]\n')
    lines = [f"{name},style,4,Long lines\n{name},comment,,Seen {name}" for name in names]
    (folder / "other.csv").write_text("\n".join(["student,item,value,reason", *lines]))
    flags = "--roster roster.csv --config lab.toml --overrides other.csv --out out"
    command = [binary, "grade", "lingo", "class", *flags.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return names


class Desk:
    def __init__(self, address: str) -> None:
        self.address = address
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self.times: dict[str, list[float]] = defaultdict(list)

    def ask(self, label: str, page: str, body: bytes | None = None) -> str:
        start = time.perf_counter()
        with self.opener.open(self.address + page, body) as reply:
            text: str = reply.read().decode()
        self.times[label].append(1000 * (time.perf_counter() - start))
        return text

    def save(self, label: str, page: str, after: str, value: str) -> None:
        """Saves `value` in the first form of `page` that follows the text `after`."""
        target = re.search('name="target" value="(.*?)"', page[page.index(after) :])
        assert target
        fields = {"target": html.unescape(target[1]), "value": value, "reason": "Timed"}
        self.ask(label, "save", urllib.parse.urlencode(fields).encode())


def mark(desk: Desk, names: list[str], export: bytes) -> None:
    key = desk.ask("choose the export", "export?file=roster.csv", export)
    for number, name in enumerate(names[:ROUNDS]):
        page = desk.ask("a student's page", f"student?name={name}&from=queue")
        desk.save("save a mark", page, 'id="mark-diagram"', "8")
        time.sleep(PAUSE)
        page = desk.ask("faults", "faults")
        desk.save("save a fault's cost", page, 'class="group"', str(number % 5))
        for tab in ("queue", "wording", "class"):
            desk.ask(tab, tab)
        desk.ask("finish, with its preview", f"finish?export={key}")
        time.sleep(PAUSE)


def main() -> None:
    binary = str(Path(sys.argv[1]).resolve())
    students = int(sys.argv[2]) if len(sys.argv) > 2 else 600
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        names = grade(binary, folder, students)
        command = [binary, "review", "out", "--name", "timed"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                desk = Desk(server.stdout.readline().split()[-1])
                mark(desk, names, (folder / "roster.csv").read_bytes())
            finally:
                server.send_signal(signal.SIGINT)
    print(f"{students} students; milliseconds")
    print(f"{'':26}{'median':>8}{'slowest':>9}")
    for label, times in desk.times.items():
        print(f"{label:26}{statistics.median(times):8.0f}{max(times):9.0f}")


if __name__ == "__main__":
    main()
