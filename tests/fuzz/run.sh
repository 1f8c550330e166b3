#!/usr/bin/env bash
# run.sh FUZZER [CORPUS] [LIBFUZZER OPTION...]: fuzzes from the seeds, in a scratch folder. Paths must be absolute.
# What it learns goes to CORPUS, if there is one. An input that fails is kept beside the fuzzer.
set -euo pipefail

fuzzer=$1
shift
seeds=$(cd "$(dirname "$0")" && pwd)/seeds/${fuzzer##*fuzz_}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$fuzzer" --prepare "$seeds"
# Freed memory is held back for a short while only, since faulting in new pages would take most of the time.
ASAN_OPTIONS=quarantine_size_mb=16:malloc_context_size=2 UBSAN_OPTIONS=print_stacktrace=1 \
  "$fuzzer" -dict=words -max_len=4096 -timeout=60 -malloc_limit_mb=256 -print_final_stats=1 -print_funcs=0 \
  "-artifact_prefix=$fuzzer-" "$@" seeds
