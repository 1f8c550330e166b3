#!/usr/bin/env bash
# The program runs on an x86-64 of 2003, with the same results. The second argument lists the objects built for AVX2.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

# The linker could give the whole program a function that is not AVX2's by name.
IFS=';' read -ra objects <<<"$2"
nm --demangle --extern-only --defined-only "${objects[@]}" | grep ' [TW] ' >functions
lacks -v 'gcsim::Avx2' functions

needs qemu-x86_64
old() { qemu-x86_64 -cpu Opteron_G1 "$gcsim" "$@"; }
"$gcsim" trace generate study.json new.gctrace
"$gcsim" trace convert new.gctrace new.gctb
old trace convert new.gctrace old.gctb
old trace convert new.gctb old.gctrace
cmp old.gctb new.gctb
cmp old.gctrace new.gctrace
"$gcsim" run study.json --set workload.trace=new.gctb --set replications=1 --no-report -o new >/dev/null
old run study.json --set workload.trace=new.gctb --set replications=1 --no-report -o old >/dev/null
cmp old/runs.csv new/runs.csv
