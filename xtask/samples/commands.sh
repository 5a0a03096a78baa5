# What the commands of a shell sample stand for. `$RELEASE` holds the built programs.
set -euo pipefail
trap 'echo "failed: $BASH_COMMAND" >&2' ERR

# clap refuses a wrong argument before it reaches `--help`.
parse() { "$RELEASE/$1" "${@:2}" --help >/dev/null; }

# A sample is typed at a terminal, which counts as `--owner`.
brain() {
    case $1 in
    ui) parse brain "$@" ;;
    *) "$RELEASE/brain" --owner "$@" ;;
    esac
}

bench() { parse brain-bench "$@"; }

# Cargo itself would build the dependencies again for one package's features.
cargo() {
    case $* in
    "run --release -p brain-examples") "$RELEASE/story" ;;
    "run --release -p brain-examples --bin "*) "$RELEASE/$6" ;;
    "run --release -p brain-benches -- "*) bench "${@:6}" ;;
    "run --release -p brain-models --example "*) test -e "$ROOT/brain-models/examples/$6.rs" ;;
    *) echo "no built program stands for: cargo $*" >&2 && return 1 ;;
    esac
}

