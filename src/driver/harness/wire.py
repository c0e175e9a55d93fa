"""Messages to and from playgrade: one line of JSON each."""

from __future__ import annotations

import _socket
import os
from json import JSONDecoder, JSONEncoder
from os import _exit, read, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Above any word list that a game is given.
MOST_ITEMS = 20000

encode = JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
decode = JSONDecoder().raw_decode


class Wire:
    """A socket of its own, so nothing that a program prints can pass for a report."""

    def __init__(self, fd: int) -> None:
        self.fd = fd
        os.set_inheritable(fd, False)

    def send(self, message: object) -> None:
        data = (encode(message) + "\n").encode(errors="replace")
        while data:
            data = data[write(self.fd, data) :]

    def receive(self) -> Any:
        """The next message. The two sides take turns, so at most one is waiting."""
        parts = [read(self.fd, 32768)]
        while not parts[-1].endswith(b"\n"):
            if not parts[-1]:
                _exit(0)
            parts.append(read(self.fd, 262144))
        return decode(b"".join(parts).decode())[0]

    def receive_descriptors(self) -> list[int]:
        """One or two descriptors, or none once playgrade has closed the socket."""
        socket = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, self.fd)
        rights = socket.recvmsg(1, _socket.CMSG_SPACE(8))[1]
        socket.detach()
        return [fd for _, _, data in rights for fd in memoryview(data).cast("i")]


def portable(value: object, nested: bool = False) -> object:
    """A program's value as bounded JSON."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value[:1000]
    if isinstance(value, (int, float)) and abs(value) < 2**53:
        return value
    if isinstance(value, list) and not nested:
        items = value[:MOST_ITEMS]
        if set(map(type, items)) == {str} and max(map(len, items)) < 1000:
            return items
        return [portable(item, True) for item in items]
    try:
        if not isinstance(value, list) and value == (whole := int(value)):  # type: ignore[call-overload]
            return portable(whole) if abs(whole) < 2**53 else {"repr": "a huge number"}
    except Exception:
        pass
    plain = isinstance(value, (tuple, dict, float, bytes))
    return {"repr": repr(value)[:200] if plain else f"a {type(value).__name__}"}
