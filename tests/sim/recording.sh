# shellcheck shell=bash
# How each record.sh begins. Its argument is PREFIX: the JDKs are at PREFIX7, PREFIX8, PREFIX11 and so on. It works in an
# empty folder that is removed when it ends, and `here` is its own folder.
set -euo pipefail
prefix=$1
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work" || exit

# Every JDK can run what the oldest compiles.
"${prefix}7/bin/javac" -d . "$here"/*.java

# java_of JDK OPTION...
java_of() { "$prefix$1/bin/java" -XX:TieredStopAtLevel=1 "${@:2}"; }

# keep FILE...: these, packed, take the place of all that was recorded before.
keep() {
    rm -f "$here"/*.zst
    zstd -q -19 --output-dir-flat "$here" "$@"
}
