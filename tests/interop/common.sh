# shellcheck shell=bash
# Shared by the tests that need other programs. Each takes gcsim's path, and works in a temporary folder.

# shellcheck disable=SC2034
gcsim=$(realpath "$1")
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

skip() {
  echo "Not run: $*"
  exit 77
}

# needs PROGRAM...
needs() {
  for program; do command -v "$program" >/dev/null || skip "$program is not installed"; done
}

enter_workspace() {
  work=$(mktemp -d)
  cd "$work" || exit
  cp "$here/study.json" .
}
