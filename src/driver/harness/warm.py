"""The warm interpreter of one submission: it forks each run, and never runs student code."""

from __future__ import annotations

import _socket
import _thread
import gc
import os
import resource
import signal
import site
import sys
import warnings

from .chance import Chance
from .run import LIBRARY, Run
from .source import Source, decode
from .wire import Wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

# Imported once for all runs, if a student's file mentions them.
USUAL = (
    "copy dataclasses datetime pathlib platform secrets shutil string subprocess textwrap typing"
)
PR_SET_PDEATHSIG, PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 1, 22, 2


def main() -> None:
    # Whatever playgrade's own parent left open, such as a shell's redirection.
    os.closerange(3, 1024)
    wire = Wire(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    wire.send("ready")
    order = wire.receive()
    sys.path[:] = order["search"]
    site.setquit()
    site.sethelper()
    warnings.simplefilter("ignore")
    # With stacks of the usual size, the limit on memory is a limit on threads too.
    for module in (_thread, sys.modules.get("threading", _thread)):
        setattr(module, "stack_size", lambda size=0: 0)
    confine = confiner(order["filter"])
    with open(order["main"], "rb") as file:
        data = file.read()
    loaded: dict[str, object] = {"source": decode(data), "filtered": confine is not None}
    try:
        source = Source(order["main"], data)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        message = getattr(error, "msg", None) or str(error) or "it is nested too deeply"
        line = max(getattr(error, "lineno", 0) or 0, 0)
        wire.send({**loaded, "unreadable": {"message": message, "line": line}})
        return
    if order["inspector"]:
        inspector: dict[str, Any] = {}
        exec(order["inspector"], inspector)
        loaded["inspection"] = inspector["inspect"](loaded["source"], source.tree)
    wire.send(loaded)
    fork_runs(wire, source, order, confine)


def confiner(order: list[Any] | None) -> Callable[[], None] | None:
    """What a run calls to give up making processes, where the system allows that."""
    if order is None:
        return None
    try:
        import ctypes
    except ImportError:
        return None
    prctl = ctypes.CDLL(None).prctl
    prctl.argtypes = [ctypes.c_int, ctypes.c_ulong, ctypes.c_char_p]
    template, own_pid = bytes.fromhex(order[0]), order[1].to_bytes(4, sys.byteorder)
    buffer = ctypes.create_string_buffer(len(template))
    count = (len(template) // 8).to_bytes(2, sys.byteorder)
    header = count.ljust(8, b"\0") + ctypes.addressof(buffer).to_bytes(8, sys.byteorder)

    def confine() -> None:
        buffer.raw = template.replace(own_pid, os.getpid().to_bytes(4, sys.byteorder))
        if prctl(PR_SET_PDEATHSIG, signal.SIGKILL, None) or prctl(
            PR_SET_SECCOMP, SECCOMP_MODE_FILTER, header
        ):
            raise OSError("cannot confine the run")

    return confine


def warm_up(files: list[str]) -> Chance:
    text = b""
    for name in files:
        if name.endswith(".py"):
            with open(name, "rb") as file:
                text += file.read()
    imports = b" ".join(line for line in text.splitlines() if b"import" in line)
    chance = Chance()
    for name in USUAL.split():
        if name.encode() in imports and name + ".py" not in files:
            __import__(name)
    if "datetime" in sys.modules:
        chance.take_calendar()
    return chance


def fork_runs(wire: Wire, source: Source, order: Any, confine: Callable[[], None] | None) -> None:
    """Each request is a byte and two descriptors; one more byte ends that run."""
    chance = warm_up(order["files"])
    libraries = {name: compile(text, LIBRARY, "exec") for name, text in order["libraries"]}
    extension = order["extension"] and compile(order["extension"], "<playgrade>", "exec")
    control = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, wire.fd)
    # A collection would copy every page of a fork just to look at it.
    gc.freeze()
    while True:
        request, rights, _, _ = control.recvmsg(1, _socket.CMSG_SPACE(8))
        if not request:
            return
        channel, output = memoryview(rights[0][2]).cast("i")
        if request == b"s":
            source.prepare_rebinding()
        pid = os.fork()
        if pid == 0:
            try:
                control.close()
                os.setpgid(0, 0)
                os.dup2(output, 1)
                os.dup2(output, 2)
                os.close(output)
                if confine:
                    confine()
                else:
                    resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))
                run = Run(Wire(channel), source, chance)
                run.wire.send("ready")
                run.start(libraries, extension)
            finally:
                os.kill(os.getpid(), signal.SIGKILL)
        os.close(channel)
        os.close(output)
        try:
            wire.send(pid)
            control.recv(1)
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
