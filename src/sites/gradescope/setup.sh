#!/bin/sh
# Gradescope runs this once, as it builds the autograder's image.
set -e
root="${AUTOGRADER:-/autograder}"

if ! command -v python3 >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends python3
fi
chmod -R a+x "$root/source/bin"

# A trial run: if the grader cannot start here, the build fails, and no student's first try does.
sh "$root/source/start.sh"
rm "$root/results/results.json"
