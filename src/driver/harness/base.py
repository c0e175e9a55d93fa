"""The interpreter that serves one submission after another, each in a fork.

It never reads a student's file, so its forks hold nothing of an earlier submission.
"""

from __future__ import annotations

import _thread
import gc
import os
import signal
import site
import sys
import warnings

from . import warm
from .environment import Environment
from .wire import Wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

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
    environment = Environment(order, confiner(order["filter"]))
    # A collection would copy every page of a fork just to look at it.
    gc.freeze()
    while True:
        wire.send("idle")
        descriptors = wire.receive_descriptors()
        if not descriptors:
            return
        pid = os.fork()
        if pid == 0:
            try:
                os.close(wire.fd)
                warm.serve(Wire(descriptors[0]), environment)
            finally:
                os._exit(0)
        os.close(descriptors[0])
        # Never killed from here: when its socket closes it ends its run, and then itself.
        os.waitpid(pid, 0)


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
