#!/usr/bin/env bash
# A study that is killed shows no table, and when resumed has the tables of one that was not, in any locale.
set -euo pipefail
# shellcheck source=tests/interop/common.sh
source "$(dirname "$0")/common.sh"

enter_workspace
trap 'rm -rf "$work"' EXIT
study=("$gcsim" compare study.json --set replications=30 --no-report)
LC_ALL=C "${study[@]}" -j 1 -o whole >/dev/null

"${study[@]}" -j 1 -o killed >/dev/null &
victim=$!
until grep -qas ',completed,' killed/shards/1-of-1.journal; do kill -0 "$victim" || skip "the study ended too soon"; done
kill -KILL "$victim"
wait "$victim" && skip "the study ended too soon"
[[ ! -e killed/runs.csv ]]

LC_ALL=de_DE.UTF-8 TZ=Asia/Tokyo "${study[@]}" -j 2 -o killed 2>&1 | grep Resuming
for table in whole/*.csv; do cmp "$table" "killed/${table#whole/}"; done
