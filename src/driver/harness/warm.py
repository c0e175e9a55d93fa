"""The warm interpreter of one submission: it forks each run, and never runs student code."""

from __future__ import annotations

import ast
import gc
import os
import resource
import signal
import sys

from .contained import is_contained
from .environment import Environment
from .misplaced import launched
from .run import serve_runs
from .source import Source, decode
from .wire import Wire

# Importing one of these does something, so each run does that for itself.
NEVER_EARLY = ("antigravity", "this", "turtle", "tkinter", "idlelib", "__hello__", "__main__")


def serve(wire: Wire, environment: Environment) -> None:
    order = wire.receive()
    name, files = order["main"], order["files"]
    data = read(name)
    loaded: dict[str, object] = {"file": name, "source": decode(data)}
    loaded["filtered"] = environment.confine is not None
    try:
        source = load(name, data, files, environment)
        text = decode(source.data)
        inspection = environment.inspect(text, source.tree, environment.required)
        contained = not source.launcher and is_contained(source.tree, files, environment.functions)
        source.code = source.compile(source.tree.body)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        message = getattr(error, "msg", None) or str(error) or "it is nested too deeply"
        line = max(getattr(error, "lineno", 0) or 0, 0)
        wire.send({**loaded, "unreadable": {"message": message, "line": line}})
        return
    loaded.update(file=source.name, source=text, lifted=source.lifted)
    wire.send({**loaded, "inspection": inspection, "contained": contained})
    import_early(files, environment)
    source.count_in_own_modules()
    if "datetime" in sys.modules:
        environment.chance.take_calendar()
    gc.freeze()
    fork_runs(wire, source, environment)


def read(name: str) -> bytes:
    with open(name, "rb") as file:
        return file.read()


def load(name: str, data: bytes, files: list[str], environment: Environment) -> Source:
    """The file that holds the functions."""
    source = Source(name, data, environment.required, environment.counts_lines)
    home = launched(source.tree, files, environment.required)
    if home is None:
        return source
    launcher = source.compile(ast.parse(data, name).body, source.folder + name)
    source = Source(home, read(home), environment.required, environment.counts_lines)
    source.launcher = launcher
    return source


def import_early(files: list[str], environment: Environment) -> None:
    """Imports once, for all runs, each installed package that a student's file names."""
    own = {name.partition("/")[0].removesuffix(".py") for name in files}
    for name in (name for name in files if name.endswith(".py")):
        for line in decode(read(name)).splitlines():
            words = line.partition("#")[0].replace(",", " ").split() + [""]
            modules = {"import": words[1:], "from": words[1:2]}.get(words[0], [])
            for package in (module.partition(".")[0] for module in modules):
                if package not in (*own, *environment.libraries, *NEVER_EARLY, ""):
                    try:
                        __import__(package)
                    except (Exception, SystemExit):
                        pass  # The run's own import fails too, and shows why.


def fork_runs(wire: Wire, source: Source, environment: Environment) -> None:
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
                if environment.confine:
                    environment.confine()
                else:
                    resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))
                serve_runs(Wire(channel), source, environment)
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
