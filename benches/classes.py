"""What the grading benchmarks share: building a class, and grading it."""

from __future__ import annotations

import csv
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FILES = {"lingo": "lingo.py", "wheel": "wheelOfFortune.py"}


def programs(lab: str, folder: Path | None = None, verdict: str | None = None) -> list[Path]:
    """The programs of a labelled class, which is by default the lab's example class."""
    folder = folder or ROOT / "fixtures" / lab / "class"
    with open(folder / "labels.csv", newline="") as file:
        rows = [row for row in csv.DictReader(file) if verdict in (None, row["verdict"])]
    return [folder / row["submission"] / FILES[lab] for row in rows]


def write_class(lab: str, sources: list[bytes], folder: Path) -> list[str]:
    """Writes one submission for each source, and gives their names."""
    names = [f"s{number:04}" for number in range(len(sources))]
    for name, source in zip(names, sources):
        (folder / name).mkdir(parents=True)
        (folder / name / FILES[lab]).write_bytes(source)
    return names


def verdicts(binary: str, lab: str, sources: list[str]) -> list[dict[str, str]]:
    """For each source, the verdict of each behaviour item."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, out = Path(scratch, "class"), Path(scratch, "out")
        names = write_class(lab, [source.encode() for source in sources], folder)
        command = [binary, "grade", lab, str(folder), "--out", str(out)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        found: dict[str, dict[str, str]] = {name: {} for name in names}
        with open(out / "items.csv", newline="", encoding="utf-8-sig") as file:
            for row in csv.DictReader(file):
                if row["item"] != "style":
                    found[row["submission"]][row["item"]] = row["verdict"]
    return list(found.values())
