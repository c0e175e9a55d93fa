#!/bin/sh
# Prints the built-in word list. Needs Debian's wamerican package.
set -eu
export LC_ALL=C
roman='m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})'
# The slurs are spelled in ROT13, so that nobody has to read them here.
slurs=$(echo 'ovzob|ovgpu|puvax|pbbaf|phagf|qlxrq|qlxrf|sntbg|tvzcl|tvcfl|tbbxf|tlcfl|avttn|fyhgf|fdhnj|juber' | tr a-z n-za-m)
grep -xE '[a-z]{5}' "${1:-/usr/share/dict/american-english}" | grep -vxE "$roman|$slurs" | sort -u
