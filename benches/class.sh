#!/bin/sh
# How grading grows with the class: time for each submission, and playgrade's own peak memory, at
# 100 and at 1,000 submissions. Needs Linux and GNU time.
#
#   benches/class.sh PLAYGRADE LAB FOLDER...
#
# Each FOLDER is one student's; they are copied in turn to fill each class. No copy is spared by
# another's result, since verdicts are kept by submission.
set -eu
playgrade=$1 lab=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for size in 100 1000; do
    mkdir "$work/$size"
    n=0
    while [ $n -lt $size ]; do
        for folder in "$@"; do
            [ $n -lt $size ] && cp -R "$folder" "$work/$size/s$n"
            n=$((n + 1))
        done
    done
    for run in first again; do
        env time -f '%e %U %S' -o "$work/time" sh -c 'echo $$ >"$0"; exec "$@"' "$work/pid" \
            "$playgrade" grade "$lab" "$work/$size" --out "$work/report-$size" >/dev/null &
        # The kernel's high-water mark for playgrade alone; time's own figure would count Python too.
        peak=0
        until [ -s "$work/pid" ]; do sleep 0.01; done
        status="/proc/$(cat "$work/pid")/status"
        while now=$(awk '/^VmHWM/ { print $2 }' "$status" 2>/dev/null) && [ -n "$now" ]; do
            peak=$now
            sleep 0.05
        done
        wait $!
        rm "$work/pid"
        awk -v n=$size -v run=$run -v peak="$peak" '{
            printf "%5d %-5s  wall %7.1f s  CPU %7.1f s  %6.1f ms of CPU each  peak %4.0f MB\n",
                n, run, $1, $2 + $3, ($2 + $3) * 1000 / n, peak / 1024
        }' "$work/time"
    done
done
