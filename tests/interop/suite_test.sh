#!/usr/bin/env bash
# R works out every geometric mean and interval of suite.csv from runs.csv, and gets the same.
set -euo pipefail
# shellcheck source=tests/interop/common.sh
source "$(dirname "$0")/common.sh"

needs Rscript
enter_workspace
trap 'rm -rf "$work"' EXIT
workloads=$(for life in 300k 1m 2m 3m; do
  printf '"%s": {"size": "1k", "allocate": "40m", "objects": {"lifetime": {"mean": "%s"}}},' "life$life" "$life"
done)
cat >suite.json <<END
{"flags": "-XX:ParallelGCThreads=2", "workload": {"allocate": "1m"}, "min_heap": "4m", "replications": 2,
 "sweep": {"workload": {${workloads%,}}, "heap_factor": [1, 2, 3]}}
END
"$gcsim" compare suite.json --no-report -o out >/dev/null

Rscript - <<'END'
runs <- read.csv("out/runs.csv")
suite <- read.csv("out/suite.csv")
stopifnot(any(runs$outcome != "completed"))
runs <- runs[runs$outcome == "completed", ]
defaults <- runs[runs$weight == ifelse(runs$collector == "cms", 50, 10), ]
pairs <- merge(runs, defaults, by = c("workload", "heap_factor", "seed", "collector"), suffixes = c("", ".base"))
intervals <- 0
for (i in seq_len(nrow(suite))) {
  row <- suite[i, ]
  own <- pairs[pairs$collector == row$collector & pairs$weight == row$weight, ]
  logs <- log(own[[row$measure]] / own[[paste0(row$measure, ".base")]])
  kept <- is.finite(logs)
  stopifnot(any(kept) == !is.na(row$geomean_ratio))
  if (!any(kept)) next
  means <- tapply(logs[kept], own$workload[kept], mean)
  stopifnot(all.equal(exp(mean(means)), row$geomean_ratio, tolerance = 1e-8))
  if (length(means) < 2 || sd(means) < 1e-12) next
  stopifnot(all.equal(exp(t.test(means)$conf.int[1:2]), c(row$ci_low, row$ci_high), tolerance = 1e-5))
  intervals <- intervals + 1
}
stopifnot(intervals > 50)
END
