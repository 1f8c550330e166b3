#!/usr/bin/env bash
# Has a release of gcsim write one of each thing that it stores, for later releases' tests to open. Run it once, in a
# folder named for the release that holds program.json and jvm.log.
#   write.sh GCSIM
set -euo pipefail
gcsim=$1
comparison=(compare program.json --weights '10,90' --collectors 'serial,cms' --set replications=2
  --set 'tables=["collections","cycles"]' -j 1 --no-report)

"$gcsim" run program.json -o run
"$gcsim" run program.json -XX:-UseCompressedOops --set 'tables=[]' -o unmodelled --no-report
"$gcsim" "${comparison[@]}" -o compare
for shard in 1/3 2/3 3/3; do "$gcsim" "${comparison[@]}" -o shards --shard $shard; done
strace -o /dev/null -P "$PWD/unfinished/shards/1-of-1.journal" -f -e inject=write:signal=KILL:when=31 \
  "$gcsim" "${comparison[@]}" -o unfinished || true
"$gcsim" log jvm.log -o log --no-report
"$gcsim" fit jvm.log -o fitted.json
"$gcsim" run fitted.json --set 'tables=[]' -o fitted --no-report

mkdir traces
for name in t.gctrace t.gctrace.gz t.gctrace.zst t.gctb t.gctb.xz t.gctb.zst; do
  "$gcsim" trace generate program.json "traces/$name"
done
"$gcsim" trace stats traces/t.gctb >traces/stats.txt
"$gcsim" trace graph traces/t.gctb --dot-objects 5 --dot traces/graph.dot
