#!/bin/sh
# Shows that misbehaving programs neither stop a large class nor get verdicts that depend on load.
#
#   benches/robustness.sh PLAYGRADE [loops] [class] [load]
#
# loops  the CPU time of each endless loop's submission, beside the solution's (needs GNU time)
# class  a class of SIZE (1000) for each lab: every misbehaving program, and cheap ones to fill it
# load   RUNS (10) runs of the misbehaving programs at --jobs 32, whose items.csv must all be the same
set -eu
playgrade=$1
shift
[ $# -gt 0 ] || set -- loops class load
fixtures=$(cd "$(dirname "$0")/../fixtures" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# grade LAB CLASS OUT FLAG...: fails unless each submission has the outcome that its name starts with.
grade() {
    lab=$1 class=$2 out=$3
    shift 3
    "$playgrade" grade "$lab" "$class" --out "$out" "$@" >/dev/null 2>"$work/said" || { cat "$work/said" && exit 1; }
    awk -F, -v want="$(find "$class" -mindepth 1 -maxdepth 1 | wc -l)" '
        NR > 1 && index($1, $2 ".") != 1 { print $1 " is " $2; wrong = 1 }
        END { exit wrong || NR - 1 != want }' "$out/grades.csv"
}

loops() {
    for program in "$fixtures/$1"/solution "$work/$1"/*loop*; do
        env time -f '%U %S' -o "$work/time" "$playgrade" check "$1" "$program" >/dev/null 2>&1 || true
        tail -n 1 "$work/time" | awk -v name="$1 ${program##*/}" '{ printf "%-44s %5.2f s of CPU\n", name, $1 + $2 }'
    done
}

class() {
    cp -RP "$work/$1" "$work/large-$1"
    file=$(basename "$fixtures/$1"/solution/*.py)
    for n in $(seq "$(find "$work/$1" -mindepth 1 -maxdepth 1 | wc -l)" $((${SIZE:-1000} - 1))); do
        mkdir "$work/large-$1/faulty.s$n"
        echo "print('Submission $n')" >"$work/large-$1/faulty.s$n/$file"
    done
    grade "$1" "$work/large-$1" "$work/large-$1-report"
    echo "$1: all ${SIZE:-1000} outcomes are as expected"
}

load() {
    for run in $(seq "${RUNS:-10}"); do
        grade "$1" "$work/$1" "$work/$1-$run" --jobs 32
        diff "$work/$1-1/items.csv" "$work/$1-$run/items.csv"
        echo "$1: run $run at --jobs 32 is as expected, and agrees with the first"
    done
}

for name in ${LABS:-lingo wheel}; do
    "$fixtures/misbehaving/assemble.sh" "$name" "$work/$name"
    for part in "$@"; do
        "$part" "$name"
    done
done
