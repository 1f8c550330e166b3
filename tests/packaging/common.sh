# shellcheck shell=bash
# Each test takes the built program's path, and works in a temporary folder.

# shellcheck source=tests/interop/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../interop/common.sh"
# shellcheck disable=SC2034
checkout=$(realpath "$here/../..")
build=$(dirname "$gcsim")
enter_workspace
trap 'rm -rf "$work"' EXIT
trap 'echo "Line $LINENO failed: $BASH_COMMAND" >&2' ERR
set -o errtrace

# Into $prefix, by way of another folder: nothing may depend on where it was installed.
install_gcsim() {
  cmake --install "$build" --prefix "$work/first" >/dev/null
  prefix="$work/a prefix"
  mv "$work/first" "$prefix"
}

# lacks GREP_ARGUMENTS...
lacks() {
  local status=0
  grep "$@" || status=$?
  ((status == 1))
}

# expect_comparison FOLDER: it holds what the built program makes of a bundled comparison.
expect_comparison() {
  "$gcsim" compare burst-lock-in --no-report -o "$work/expected" >/dev/null
  cmp "$work/expected/runs.csv" "$1/runs.csv"
  test -s "$1/report.html"
}
