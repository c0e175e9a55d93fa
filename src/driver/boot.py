"""Loads the compiled harness from standard input, and hands over to it."""

import marshal
import sys

size = int(sys.argv[1])
packed = b""
with open(0, "rb", buffering=0, closefd=False) as control:
    while len(packed) < size:
        packed += control.read(size - len(packed)) or sys.exit()

package = sys.modules["_playgrade"] = type(sys)("_playgrade")
for name, code in marshal.loads(packed):
    module = sys.modules["_playgrade." + name] = type(sys)("_playgrade." + name)
    module.__package__ = "_playgrade"
    setattr(package, name, module)
    exec(code, vars(module))
module.main()
