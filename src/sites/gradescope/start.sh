#!/bin/sh
# Grades the submission. A playgrade that is not static comes with its own loader and libraries.
root="${AUTOGRADER:-/autograder}"
bin="$root/source/bin"

# Programs run as another user, who must not read the solution.
if [ -d "$root/source/solution" ]; then
    chmod 700 "$root/source/solution"
fi

set -- "$bin/playgrade" gradescope "$(cat "$root/source/lab")" --run "$root"
if [ -e "$bin/loader" ]; then
    exec "$bin/loader" --library-path "$bin" "$@"
fi
exec "$@"
