#!/usr/bin/env bash
# Where files cannot grow past a size, or standard output takes nothing, a command fails and leaves no cut file.
set -euo pipefail
# shellcheck source=tests/interop/common.sh
source "$(dirname "$0")/common.sh"

enter_workspace
trap 'rm -rf "$work"' EXIT

# fails_within KILOBYTES ARGUMENT...
fails_within() {
  local status=0
  (trap '' XFSZ && ulimit -f "$1" && "$gcsim" "${@:2}" 2>&1) | cat >output || status=$?
  if ((status != 1)) || ! grep -qE 'File too large|disk is full' output; then
    echo "Status $status from ${*:2}"
    cat output
    exit 1
  fi
}

"$gcsim" trace generate study.json t.gctb >/dev/null
mkdir kept
for name in t.gctb t.gctrace t.gctb.gz t.gctrace.zst t.gctb.xz graph.dot; do echo older >"kept/$name"; done
cp -r kept before
for file in kept/t.*; do fails_within 1 trace convert t.gctb "$file"; done
fails_within 0 trace graph t.gctb --dot kept/graph.dot --overwrite
fails_within 0 run study.json -o kept/new
diff -r before kept

"$gcsim" trace graph t.gctb --dot /dev/stdout >>before/graph.dot
[[ $(head -n 1 before/graph.dot) == older ]]
grep -q digraph before/graph.dot
cp kept/graph.dot before

study=(run study.json --no-report -j 2)
"$gcsim" "${study[@]}" -o whole >/dev/null
fails_within 20 "${study[@]}" -o cut
[[ ! -e cut/runs.csv ]]
"$gcsim" "${study[@]}" -o cut &>/dev/null
diff -r -x manifest.json whole cut

for command in "report whole --no-report" "explain whole --gc 1" "trace stats t.gctb" examples --help; do
  read -ra words <<<"$command"
  if "$gcsim" "${words[@]}" >/dev/full 2>/dev/null || "$gcsim" "${words[@]}" >&- 2>/dev/null; then
    echo "$command did not notice that nothing was printed"
    exit 1
  fi
done

# gnuplot's drawings are the first files that are too large.
needs gnuplot
fails_within 8 trace stats t.gctb -o kept
diff -r before kept
