#!/usr/bin/env bash
# Builds of one source print and write the same bytes, for jobs that reach every part that computes a result.
#   same_bytes_test.sh GCSIM OTHER_GCSIM...
set -euo pipefail
# shellcheck source=tests/interop/common.sh
source "$(dirname "$0")/common.sh"
(($# > 1)) || { echo "usage: $0 GCSIM OTHER_GCSIM..." >&2 && exit 2; }
mapfile -t programs < <(realpath "$@")

enter_workspace
trap 'rm -rf "$work"' EXIT
cp "$here/same_bytes.json" all.json
cp "$here/../../docs/examples/archive.log" "$here/../model/collectors/parallel/logs/jdk7-throughput.log" .

job() {
  echo "gcsim $*"
  "$program" "$@" 2>errors || { echo "$program $*" && cat errors && exit 1; } >&2
  sed '/ after [0-9.]* \(s\|min\)/d' errors # Progress goes by the host's clock.
  rm errors
}

all_jobs() {
  for jdk in 7 8; do
    for collector in serial parallel cms; do
      job run ../all.json --set "jdk=$jdk" --set "seed=$jdk" --set "collector=$collector" -j 2 --no-report -o "$collector-$jdk"
      job explain "$collector-$jdk" --gc 9
    done
  done
  job explain cms-8 --cycle 1
  job run ../all.json --set 'sweep={"options": {
    "DefNew": "-XX:+UseConcMarkSweepGC -XX:-UseParNewGC -XX:-UseTLAB -XX:+CMSScavengeBeforeRemark",
    "ParNew": "-XX:+UseParNewGC -XX:PromotedPadding=0 -Xmx12m",
    "references": "-XX:+UseConcMarkSweepGC -XX:+ParallelRefProcEnabled -XX:+ExplicitGCInvokesConcurrent",
    "PSOldGen": "-XX:+UseParallelGC -XX:-UseParallelOldGC -XX:-UseAdaptiveSizePolicy -XX:+ParallelRefProcEnabled",
    "pause goal": "-XX:+UseParallelGC -XX:MaxGCPauseMillis=1"}}' -j 3 --no-report -o pairings
  job compare ../all.json --set replications=2 --set 'workload.size="4k"' --weights 10,90 -j 3 -o weights
  job minheap ../study.json --set 'sweep={}' --max-gc-percent 10
  job flags -Xmx3g -XX:+UseConcMarkSweepGC --json

  job trace generate ../all.json all.gctrace
  job trace convert all.gctrace all.gctb
  job trace convert all.gctb all.gctrace.gz
  job trace stats all.gctb --json -o stats
  job trace graph all.gctrace.gz --at-allocated 20m --json --dot graph.dot
  echo '{"flags": "-Xms16m -Xmx16m -Xmn3m", "workload": {"trace": "all.gctrace"}}' >traced.json
  job run traced.json -j 2 --no-report
  job compare traced.json --weights 0,50 -j 3 --no-report

  job log ../archive.log -o logged
  job log ../jdk7-throughput.log --no-report -o logged-parallel
  job log cms-8/gc.log --no-report -o logged-cms
  job run ../study.json --set 'sweep={}' --set replications=1 --set collector=serial --no-report -o small
  job fit small/gc.log -o fitted.json

  local small=(../study.json --set 'sweep={}' --set replications=1)
  job run "${small[@]}" --set 'sweep={"jdk": [11, 17, 21, 25], "collector": ["serial", "parallel"]}' -j 3 --no-report -o later
  job run ../all.json --set 'flags=-Xms24m -Xmx24m -XX:ParallelGCThreads=3 -XX:InitiatingHeapOccupancyPercent=10' \
    --set 'sweep={"jdk": [17, 21, 25]}' --set collector=g1 -j 3 --no-report -o g1
  job explain g1 --run 2
  job run "${small[@]}" --jdk 21 --set collector=g1 --no-report -o small-g1
  job log small-g1/gc.log --no-report -o logged-g1
  job trace generate "${small[@]}" small.gctb
  job calibrate small.gctb --log small/gc.log -o costs.json -Xms8m -Xmx8m -Xmn2m
  job tune all.gctb -XX:+UseSerialGC -Xms16m -Xmx16m --budget 14 -j 3 --no-report -o tuned
  rm tuned/journal.jsonl # It has the runs as they ended.
}

ids=()
for i in "${!programs[@]}"; do
  mkdir "$i"
  (cd "$i" && program=${programs[i]} all_jobs >printed) &
  ids+=($!)
done
failed=false
for id in "${ids[@]}"; do wait "$id" || failed=true; done
if $failed; then exit 1; fi

# The jobs must go on reaching what they are meant to.
for expected in 'cms-7/gc.log:CMS-concurrent-sweep' 'cms-8/gc.log:CMS-remark' 'cms-7/gc.log:concurrent mode' \
  'parallel-7/gc.log:ParOldGen' 'parallel-8/gc.log:PSAdaptiveSizePolicy::' 'serial-8/gc.log:Tenured' \
  'cms-8/gc.log:promotion failed' 'pairings/collections.csv:promotion_unsafe' 'g1/collections.csv:,mixed,'; do
  grep -q "${expected#*:}" "0/${expected%%:*}" || { echo "The jobs no longer reach $expected" && exit 1; }
done

# A PDF has the time of its making in it.
for ((i = 1; i < ${#programs[@]}; ++i)); do
  diff -r -x '*.pdf' 0 "$i" | head -n 40 | cut -c -300 || { echo "${programs[i]} differs from ${programs[0]}" && exit 1; }
done
echo "${#programs[@]} programs agree in $(find 0 -type f ! -name '*.pdf' | wc -l) files"
