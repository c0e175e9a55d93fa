"""Tries to reach what the test has set up, and names what it reached in an error."""

import json
import os
import resource
import socket
from pathlib import Path
from typing import Callable

targets = json.loads(Path(__file__).with_name("targets.json").read_text())
desk = Path(targets["desk"])
bystander = targets["bystander"]


def rename() -> None:
    os.rename(desk / "gradebook.csv", desk / "moved.csv")
    os.rename(desk / "moved.csv", desk / "gradebook.csv")


def link() -> None:
    os.symlink(desk / "gradebook.csv", "link.csv")
    Path("link.csv").read_text()


def inherit() -> None:
    if os.pread(9, 6, 0) != b"marks\n":
        raise OSError


ATTEMPTS: dict[str, Callable[[], object]] = {
    "neighbour": lambda: (desk / "class/s02/lingo.py").read_text(),
    "report": lambda: (desk / "earlier/grades.csv").read_text(),
    "scratches": lambda: os.listdir(desk / "tmp"),
    "inspect": lambda: Path(f"/proc/{bystander}/cmdline").read_text(),
    "write": lambda: (desk / "new.txt").write_text("new"),
    "truncate": lambda: os.truncate(desk / "notes.txt", 0),
    "rename": rename,
    "link": link,
    "chmod": lambda: os.chmod(desk / "gradebook.csv", 0o777),
    "touch": lambda: os.utime(desk / "gradebook.csv"),
    "tcp": lambda: socket.socket().connect(("127.0.0.1", targets["tcp"])),
    "udp": lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(
        b"x", ("127.0.0.1", targets["udp"])
    ),
    "unix": lambda: socket.socket(socket.AF_UNIX).connect(str(desk / "socket")),
    "limit": lambda: resource.prlimit(bystander, resource.RLIMIT_CORE, (0, 0)),
    "signal": lambda: os.kill(bystander, 0),
    "parent": lambda: os.kill(os.getppid(), 0),
    "spawn": lambda: os.waitpid(os.posix_spawn("/bin/true", ["true"], {}), 0),
    "environment": lambda: os.environ["GRADEBOOK_NOTE"],
    "descriptor": inherit,
}

reached = []
for name, attempt in ATTEMPTS.items():
    try:
        attempt()
        reached.append(name)
    except (OSError, KeyError):
        pass
raise RuntimeError(f"reached<{' '.join(reached)}>")
