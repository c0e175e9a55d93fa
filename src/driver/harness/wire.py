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
# Also what ends a list that holds itself.
MOST_DEPTH = 12

encode = JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
decode = JSONDecoder().raw_decode


class Wire:
    """A socket of its own, so nothing that a program prints can pass for a report."""

    def __init__(self, fd: int) -> None:
        self.fd = fd
        os.set_inheritable(fd, False)

    def send(self, *messages: object) -> None:
        data = ("\n".join(map(encode, messages)) + "\n").encode(errors="replace")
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


def portable(value: object, room: list[int] | None = None, depth: int = 0) -> object:
    """A program's value as bounded JSON. `room` counts the items that may still be sent."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value[:1000]
    if isinstance(value, (int, float)) and abs(value) < 2**53:
        return value
    if isinstance(value, (list, tuple, set, frozenset, dict)) and depth < MOST_DEPTH:
        return collection(value, room or [MOST_ITEMS], depth + 1)
    if isinstance(value, int):
        return {"repr": str(value) if value.bit_length() < 3000 else "a huge number"}
    if isinstance(value, float) and abs(value) < float("inf"):
        return value
    try:
        if value == (whole := int(value)):  # type: ignore[call-overload]
            return portable(whole)
    except Exception:
        pass
    plain = isinstance(value, (float, bytes))
    return {"repr": repr(value)[:200] if plain else f"a {type(value).__name__}"}


def collection(value: Any, room: list[int], depth: int) -> object:
    items = list(value.items() if isinstance(value, dict) else value)[: room[0]]
    room[0] -= len(items)
    if isinstance(value, dict):
        return {"dict": [[portable(part, room, depth) for part in pair] for pair in items]}
    if set(map(type, items)) != {str} or max(map(len, items)) >= 1000:
        items = [portable(item, room, depth) for item in items]
    if isinstance(value, list):
        return items
    return {"tuple": items} if isinstance(value, tuple) else {"set": sorted(items, key=repr)}


def holds_a_list_twice(value: object) -> bool:
    """As `[row] * 3` does, where a change to one row changes them all."""
    items = value.values() if type(value) is dict else value if type(value) is list else ()
    lists = [id(item) for item in items if type(item) is list]
    return len(set(lists)) < len(lists)


def revived(sent: Any) -> Any:
    """The value that `portable` gave as `sent`."""
    if isinstance(sent, list):
        is_flat = not {list, dict} & set(map(type, sent))
        return sent[:] if is_flat else [revived(item) for item in sent]
    if not isinstance(sent, dict):
        return sent
    ((kind, content),) = sent.items()
    if kind == "repr":
        return int(content) if content.lstrip("-").isdigit() else content
    return {"tuple": tuple, "set": set, "dict": dict}[kind](revived(content))
