"""The terminal that a program seems to have."""

from __future__ import annotations

import builtins
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable


class Keys(io.RawIOBase):
    """Standard input as bytes."""

    def __init__(self, ask: Callable[[], str]) -> None:
        self.ask = ask
        self.typed = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.typed = self.typed or self.ask().encode()
        size = min(len(buffer), len(self.typed))
        buffer[:size], self.typed = self.typed[:size], self.typed[size:]
        return size


class Keyboard:
    """Standard input. Unlike a buffered file, it can be read from inside a read."""

    encoding = "utf-8"
    errors = "strict"
    closed = False

    def __init__(self, ask: Callable[[], str]) -> None:
        self.ask = ask
        self.buffer = Keys(ask)
        self.typed = ""

    def readline(self, size: int = -1) -> str:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        line = self.typed or self.ask()
        size = len(line) if size < 0 else size
        self.typed = line[size:]
        return line[:size]

    def read(self, size: int = -1) -> str:
        text = ""
        while len(text) != size:
            text += self.readline(max(size - len(text), -1))
        return text

    def readlines(self) -> list[str]:
        return list(self)

    def __iter__(self) -> Keyboard:
        return self

    def __next__(self) -> str:
        return self.readline()

    def __enter__(self) -> Keyboard:
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def close(self) -> None:
        self.closed = True

    def fileno(self) -> int:
        return 0

    def isatty(self) -> bool:
        return False

    def flush(self) -> None:
        pass

    def reconfigure(self, **settings: object) -> None:
        pass


class NoCommand:
    """A shell command such as `clear`, which ends at once and prints nothing."""

    returncode = 0

    def __init__(self, args: object, *_: object, **options: object) -> None:
        self.args = args
        text = options.get("text") or options.get("universal_newlines")
        self.stdout = self.stderr = io.StringIO() if text else io.BytesIO()

    def __enter__(self) -> NoCommand:
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def communicate(self, *_: object, **options: object) -> tuple[object, object]:
        return self.stdout.read(), self.stderr.read()

    def wait(self, timeout: object = None) -> int:
        return 0

    poll = kill = terminate = wait


class Console:
    """Output goes to playgrade's pipe, and each line of input comes from `ask`."""

    def __init__(self) -> None:
        self.open_file = io.open
        self.read_file = os.read
        setattr(builtins, "open", self.open)
        setattr(io, "open", self.open)
        vars(os).update(
            read=lambda fd, n: self.read_file(fd, n) if fd else self.keys.read(n),
            system=lambda command: 0,
            popen=lambda *_: io.StringIO(),
            get_terminal_size=lambda *_: os.terminal_size((80, 24)),
            getlogin=lambda: "player",
        )
        if "subprocess" in sys.modules:
            setattr(sys.modules["subprocess"], "Popen", NoCommand)

    def renew(self, ask: Callable[[], str]) -> None:
        """Comes before each run."""
        self.ask = ask
        self.screens: list[Any] = []
        self.keys = Keys(ask)
        self.connect()

    def connect(self) -> None:
        """Gives the program fresh standard streams."""
        streams = {
            "stdin": Keyboard(self.ask),
            "stdout": self.open(1, "w", encoding="utf-8"),
            "stderr": self.open(2, "w", encoding="utf-8"),
        }
        for name, stream in streams.items():
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)

    def open(self, file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        terminal = (0, 1, 2, "/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/tty")
        if file not in terminal:
            return self.open_file(file, mode, *more, **options)
        if "r" in mode:
            return self.keys if "b" in mode else Keyboard(self.ask)
        options["closefd"] = False
        self.screens.append(self.open_file(1, mode, *more[:4], **options))
        return self.screens[-1]

    def flush(self) -> None:
        """A terminal would have shown all of it by now."""
        for stream in (sys.stdout, sys.stderr, *self.screens):
            try:
                stream.flush()
            except Exception:
                pass  # The program closed or replaced it.
