"""Describes this interpreter, and compiles the harness for it.

Runs once, unconfined, and never sees a student's file. It is written so that
even Python 2 gets as far as saying its version.
"""

import json
import marshal
import os
import sys
import sysconfig

sys.stdout.write(json.dumps(list(sys.version_info[:3])) + "\n")
sys.stdout.flush()

paths = sysconfig.get_paths()
# A .pth file can put any folder on the path: keep the installation's own.
roots = (paths["stdlib"], paths["platstdlib"], os.path.dirname(os.__file__))
search = [
    folder
    for folder in sys.path
    if folder.startswith(roots) or folder.endswith(("-packages", "lib-dynload"))
]
readable = search + [sys.executable, os.path.join(sys.prefix, "pyvenv.cfg")]
for prefix in (sys.prefix, sys.base_prefix):
    readable.append(os.path.join(prefix, "lib"))
if os.path.exists("/proc/self/maps"):
    with open("/proc/self/maps") as maps:
        readable += sorted({line[line.index("/") : -1] for line in maps if ".so" in line})

about = {"executable": sys.executable, "search": search, "readable": readable}
sys.stdout.write(json.dumps(about) + "\n")
sys.stdout.flush()
modules = [
    (name, compile(source, "<playgrade>", "exec", optimize=2))
    for name, source in json.loads(sys.stdin.buffer.read())
]
sys.stdout.buffer.write(marshal.dumps(modules))
