"""The warm interpreter of one submission: it forks each run, and never runs student code."""

from __future__ import annotations

import gc
import os
import resource
import signal
import sys

from .contained import is_contained
from .kit import Kit
from .run import serve_runs
from .source import Source, decode
from .wire import Wire

# Imported once for all runs, if a student's file mentions them.
USUAL = (
    "copy dataclasses datetime pathlib platform secrets shutil string subprocess textwrap typing"
)


def serve(wire: Wire, kit: Kit) -> None:
    order = wire.receive()
    with open(order["main"], "rb") as file:
        data = file.read()
    loaded: dict[str, object] = {"source": decode(data), "filtered": kit.confine is not None}
    try:
        source = Source(order["main"], data)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        message = getattr(error, "msg", None) or str(error) or "it is nested too deeply"
        line = max(getattr(error, "lineno", 0) or 0, 0)
        wire.send({**loaded, "unreadable": {"message": message, "line": line}})
        return
    found = [inspect(loaded["source"], source.tree) for inspect in kit.inspectors]
    loaded["inspection"] = {key: value for part in found for key, value in part.items()}
    loaded["contained"] = is_contained(source.tree, order["files"], kit.functions)
    wire.send(loaded)
    warm_up(order["files"])
    if "datetime" in sys.modules:
        kit.chance.take_calendar()
    gc.freeze()
    fork_runs(wire, source, kit)


def warm_up(files: list[str]) -> None:
    text = b""
    for name in files:
        if name.endswith(".py"):
            with open(name, "rb") as file:
                text += file.read()
    imports = b" ".join(line for line in text.splitlines() if b"import" in line)
    for name in USUAL.split():
        if name.encode() in imports and name + ".py" not in files:
            __import__(name)


def fork_runs(wire: Wire, source: Source, kit: Kit) -> None:
    """Each request is two descriptors; a byte then ends that run."""
    while True:
        descriptors = wire.receive_descriptors()
        if not descriptors:
            return
        channel, output = descriptors
        pid = os.fork()
        if pid == 0:
            try:
                os.close(wire.fd)
                os.setpgid(0, 0)
                os.dup2(output, 1)
                os.dup2(output, 2)
                os.close(output)
                if kit.confine:
                    kit.confine()
                else:
                    resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))
                serve_runs(Wire(channel), source, kit)
            finally:
                os.kill(os.getpid(), signal.SIGKILL)
        os.close(channel)
        os.close(output)
        try:
            wire.send(pid)
            os.read(wire.fd, 1)
        finally:
            # The run is reaped only here, so its id is never another process's.
            end(pid)
        _, status, usage = os.wait4(pid, 0)
        wire.send([os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime])


def end(pid: int) -> None:
    for target in (pid, -pid):
        try:
            os.kill(target, signal.SIGKILL)
        except OSError:
            pass  # It has no group yet, or none any more.
