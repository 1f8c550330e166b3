#!/usr/bin/env bash
# The installed program runs a bundled comparison, and records a program on the JDK that is the second argument.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

install_gcsim
"$prefix/bin/gcsim" compare burst-lock-in -o comparison >/dev/null
expect_comparison comparison
test -s "$prefix/share/doc/gcsim/docs/tutorial.md"
lacks -rF -e "$checkout" -e "$build" --include='*.cmake' "$prefix"

[[ ${2-} ]] || skip "there is no JDK to record with"
echo 'class Main { public static void main(String[] arguments) { System.out.println(new int[9]); } }' >Main.java
"$2/bin/javac" Main.java
"$prefix/bin/gcsim" record -o main.gctb -- "$2/bin/java" -cp . Main
"$prefix/bin/gcsim" trace stats main.gctb --json >stats.json
grep -q '"allocated_objects": [1-9]' stats.json
