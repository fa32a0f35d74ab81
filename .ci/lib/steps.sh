# shellcheck shell=bash
# Runs steps, and says what each cost.

# step COMMAND...
step() {
  local TIMEFORMAT="== $*: %0R s, with %0U + %0S s of CPU"
  echo "== $*"
  time "$@"
}

# in_background COMMAND...: runs it beside the steps that follow, until `join_background`.
in_background() {
  background_log=$(mktemp)
  "$@" >"$background_log" 2>&1 &
  background=$!
  trap join_background EXIT
}

# Waits for that command, prints its output, and fails if it has.
join_background() {
  local status=0
  trap - EXIT
  wait "$background" || status=$?
  cat "$background_log"
  rm "$background_log"
  return $status
}
