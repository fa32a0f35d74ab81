# shellcheck shell=bash
# The start of a step: strict mode, a scratch directory, and processes that end with the step.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
# shellcheck disable=SC2034 # For the steps.
built=$target/debug
work=$(mktemp -d)
declare -A started=()

finish() {
  [ $? = 0 ] || find "$work" -maxdepth 1 -name '*.log' -exec tail -v -n 20 {} + >&2
  kill "${started[@]}" 2>/dev/null || true
  wait
  rm -rf "$work"
}
trap finish EXIT

fail() {
  echo "FAILED: $1" >&2
  exit 1
}

# Into $built. An example brings in the features of the dev-dependencies, so that this is the
# build of `cargo test --all-features`, and not a second one.
build_programs() { cargo build --locked --all-features --bins --examples; }

# expect WHAT EXPECTED ACTUAL
expect() {
  [[ $3 == *"$2"* ]] || fail "$1: expected '$2' in '$3'"
  echo "ok: $1"
}

# wait_until COMMAND...
wait_until() {
  for _ in {1..1200}; do
    "$@" && return
    sleep 0.1
  done
  fail "gave up waiting for: $*"
}

# wait_for PATTERN NAME: until that process has printed a line that matches.
wait_for() { wait_until grep -qs "$1" "$work/$2.log"; }

# value_of LABEL NAME: what that process prints after the label.
value_of() {
  wait_for "^$1" "$2"
  sed -n "s|^$1||p" "$work/$2.log" | head -n 1
}

# start NAME COMMAND...: in the background, with its output in $work/NAME.log.
start() {
  rm -f "$work/$1".{in,log}
  mkfifo "$work/$1.in"
  # Opened for writing too, so that its input does not end between two lines.
  "${@:2}" <>"$work/$1.in" >"$work/$1.log" 2>&1 &
  started[$1]=$!
}

# tell NAME LINE
tell() { echo "$2" 1<>"$work/$1.in"; }

has_ended() { ! kill -0 "${started[$1]}" 2>/dev/null; }

# succeeds NAME: waits for that process to end by itself.
succeeds() {
  wait_until has_ended "$1"
  wait "${started[$1]}" || fail "$1 ended with status $?"
  unset "started[$1]"
}

stop() {
  kill "${started[$1]}"
  wait "${started[$1]}" || true
  unset "started[$1]"
}
