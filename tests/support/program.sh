# Sourced by the tests of the program, which is their first argument. It moves to a temporary
# folder that holds a copy of the story template as `cat`, and keeps saves there too.
set -euo pipefail
questsmith=$(realpath "$1")
project=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r templates/story "$work/cat"
cd "$work"
export XDG_DATA_HOME=$work/data LC_ALL=C.UTF-8
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99
unset NO_COLOR

fail() {
  echo "FAILED at line ${BASH_LINENO[-2]}: $*"
  tail -n 40 out err 2>/dev/null
  exit 1
}

# exits STATUS ARGUMENT…: runs the program, and leaves what it printed in `out` and `err`.
exits() {
  local status=0
  "$questsmith" "${@:2}" >out 2>err || status=$?
  ((status == $1)) || fail "questsmith ${*:2} gave status $status, not $1"
}

# plays STATUS 'LINE; LINE…' ARGUMENT…: the same, with those lines as input.
plays() {
  exits "$1" "${@:3}" <<<"${2//; /$'\n'}"
}

has() { grep -qF -- "$2" "$1" || fail "$1 lacks: $2"; }
lacks() { ! grep -qF -- "$2" "$1" || fail "$1 has: $2"; }
same() { cmp -s "$1" "$2" || fail "$1 and $2 differ"; }

# A jq test of the list of all the JSON values in `out`.
json() { jq -es "$1" out >/dev/null || fail "not true of the output: $1"; }
