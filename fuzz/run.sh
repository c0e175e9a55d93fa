#!/bin/sh
# Fuzzes each parser for some seconds (60 unless given). Needs `cargo install cargo-fuzz`.
# Further arguments go to `cargo fuzz run`, such as --dev for a quick build.
set -eu
cd "$(dirname "$0")/.."
seconds=${1:-60}
[ $# -eq 0 ] || shift
# cargo fuzz asks for a nightly compiler's flags.
export RUSTC_BOOTSTRAP=1
for target in transcript pasted message output; do
    mkdir -p "fuzz/corpus/$target"
    case $target in
    transcript | output) seeds=$(echo fixtures/*/transcripts) ;;
    *) seeds=fuzz/seeds/$target ;;
    esac
    # shellcheck disable=SC2086
    cargo fuzz run --sanitizer none "$@" "$target" "fuzz/corpus/$target" $seeds -- \
        -max_total_time="$seconds" -max_len=2000 -print_final_stats=1
done
