#!/usr/bin/env bash
# Several studies start on one folder at once. Each either succeeds and prints its own results, or is refused; and the
# folder ends up as one of them would have left it alone.
#   crowd_test.sh GCSIM [ROUNDS]
set -euo pipefail
# shellcheck source=tests/interop/common.sh
source "$(dirname "$0")/common.sh"

enter_workspace
trap 'rm -rf "$work"' EXIT
study() { "$gcsim" run study.json --set workload.size=16k --no-report -o out --set "seed=$1" "${@:2}"; }
for seed in 1 2; do
  study $seed >"printed-$seed"
  mv out "alone-$seed"
done

# crowd OPTION SEED...
crowd() {
  local option=$1 seeds=("${@:2}") ids=() winners=0 status
  rm -rf out
  for i in "${!seeds[@]}"; do
    study "${seeds[i]}" "$option" >"out-$i" 2>"err-$i" &
    ids+=($!)
  done
  for i in "${!seeds[@]}"; do
    status=0
    wait "${ids[i]}" || status=$?
    if ((status == 0)); then
      cmp "out-$i" "printed-${seeds[i]}"
      ((++winners))
    elif ((status != 2)) || ! grep -q 'another' "err-$i"; then
      cat "err-$i"
      exit 1
    fi
  done
  ((winners > 0))
  grep -q '"finished": true' out/manifest.json
  diff -rq -x manifest.json out alone-1 >/dev/null || diff -rq -x manifest.json out alone-2
}

for _ in $(seq "${2-8}"); do
  for option in -j2 --overwrite; do
    crowd $option 1 1 1 1
    crowd $option 1 2 1 2
  done
done
