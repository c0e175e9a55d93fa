"""Times `gradebook` on Canvas exports of 3,000 students and more and more columns.

Usage: python3 benches/gradebook.py target/release/playgrade
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

STUDENTS = 3000


def export(columns: int) -> str:
    titles = ",".join(f"Lab {number} ({number})" for number in range(columns))
    lines = [f"Student,ID,SIS Login ID,{titles}", "Points Possible,," + ",10" * columns]
    for number in range(STUDENTS):
        lines.append(f"Student {number},{number},s{number:04}," + ",7.5" * (columns - 1))
    return "\n".join(lines) + "\n"


def seconds(command: list[str], folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    binary = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for number in range(STUDENTS):
            (folder / "class" / f"s{number:04}").mkdir(parents=True)
        seconds([binary, "grade", "lingo", "class", "--out", "report"], folder)
        fill = [binary, "gradebook", "report", "export.csv", "--column", "Lab 0", "--out", "up.csv"]
        for columns in (30, 300, 900):
            (folder / "export.csv").write_text(export(columns))
            best = min(seconds(fill, folder) for _ in range(5))
            print(f"{STUDENTS} rows, {columns} columns: {best:.2f} s")


if __name__ == "__main__":
    main()
