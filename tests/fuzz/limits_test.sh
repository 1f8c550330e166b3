#!/usr/bin/env bash
# limits_test.sh GCSIM KIND: holds gcsim to docs/limits.md for one kind of input, with little memory and CPU time.
set -eu
gcsim=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# expect STATUS MESSAGE ARGUMENT...
expect() {
  local status=0
  (ulimit -v 2000000 -t 20 && exec "$gcsim" "${@:3}") >output 2>&1 || status=$?
  if ((status == $1)) && { [[ -z $2 ]] || grep -qF -- "$2" output; }; then return; fi
  echo "Line ${BASH_LINENO[-3]}: expected status $1 and \"$2\", but got $status and: $(head -c 500 output)"
  exit 1
}
accepts() { expect 0 "" "$@"; }
refuses() { expect 2 "$@"; }

# each COUNT FORMAT: prints FORMAT with each number from 1 to COUNT.
each() { awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; ++i) printf format, i }'; }
blanks() { printf "%$1s" ""; }
quietly=(--no-report --overwrite -o out)

traces() {
  local run=(run s.json --jobs 1 "${quietly[@]}")
  echo '{"flags": "-XX:+UseSerialGC", "workload": {"trace": "t"}}' >s.json
  trace() { cat <(echo gctrace 1) - >t; }

  blanks 1048576 | trace; accepts "${run[@]}"
  blanks 1048577 | trace; refuses "t:2: this line is longer than 1 MiB" "${run[@]}"
  refuses "/dev/zero:1: this line is longer" trace stats /dev/zero
  each 1000 '#@ key%d text\n' | trace; accepts "${run[@]}"
  each 1001 '#@ key%d text\n' | trace; refuses "t:1002: expected at most 1000 notes" "${run[@]}"
  printf '#@ key%d %01000000d\n' 1 0 2 0 3 0 4 0 5 0 | trace
  refuses "t:6: expected at most 1000 notes, of 4 MiB" "${run[@]}"
  echo alloc 1 17179869184 0 | trace; accepts "${run[@]}" -Xmx31g
  echo alloc 1 17179869192 4000000000 | trace; refuses "t:2: object 1 is larger than any" "${run[@]}" -Xmx31g
  echo alloc 1 16 4294967295 | trace; refuses "t:2: an object of 16 bytes with 4294967295 slots" "${run[@]}"
  each 999999 'thread %d\n' | trace; accepts "${run[@]}"
  each 1000000 'thread %d\n' | trace; refuses "t:1000001: expected at most 1000000 threads" "${run[@]}"
  echo work 315000000000000000 | trace; accepts "${run[@]}"
  echo work 316000000000000000 | trace; refuses "t:2: expected the program to run for at most 10 years" "${run[@]}"
  { echo work 315000000000000000 && echo alloc 2 2000000000 0 && echo gc; } | trace
  refuses "t:4: expected the program to run for at most 10 years" "${run[@]}" -Xmx4g --set costs.allocate_byte=600us
  { echo 'N 1 18 LA; 0 0 9' && each 65535 'U 0 1 1 %x 9\n'; } >t; accepts "${run[@]}"
  echo 'U 0 1 1 0 9' >>t; refuses "t:65537: expected at most 65535 fields" "${run[@]}"

  # Half a gigabyte of text in 150 kB.
  { echo gctrace 1 && yes "# $(blanks 60)" | head -n 8000000; } | zstd -q -1 >t; accepts "${run[@]}"
  echo gctrace 1 | zstd -q | gzip >t; accepts "${run[@]}"
  echo gctrace 1 | zstd -q | zstd -q | zstd -q >t; refuses "t: compressed more than 2 times over" "${run[@]}"
  echo gctrace 1 | zstd -q --long=28 >t; refuses "too much memory" "${run[@]}"
}

logs() {
  local entry='[GC [DefNew: 9K->1K(9K), 0.1 secs] 9K->1K(31K), 0.1 secs]'
  yes "$entry" | refuses ":4000001: expected at most 4000000 collections" log /dev/stdin "${quietly[@]}"
  yes $'9.0: '"$entry"$'\n1.0: '"$entry" | refuses "expected at most 100000 files and starts" log /dev/stdin "${quietly[@]}"
  yes $'9.0: '"$entry"$'\n1.0: '"$entry" | head -n 40000 >gc.log; accepts log gc.log "${quietly[@]}"
  # Lines in which each word might begin a search to the end.
  for word in 'T1' '(1.' '[GC (' 'Memory: ' '[GC [1 CMS-' '[GC survived: '; do
    { echo "$entry" && yes "$word" | tr -d '\n' | head -c 8000000; } >gc.log; accepts log gc.log "${quietly[@]}"
  done
}

options() {
  local flags=(flags --options-file o)
  each 10000 '-XX:NewRatio=%d\n' >o; accepts "${flags[@]}"
  each 10001 '-XX:NewRatio=%d\n' >o; refuses "o:10001: expected at most 10000 JVM options" "${flags[@]}"
  { echo -XX:+IgnoreUnrecognizedVMOptions && each 999 '-XX:+UseAnotherKindOfThing%d\n'; } >o; accepts "${flags[@]}"
  { echo -Xmx1g && blanks 1048577; } >o; refuses "o:2: this line is longer than 1 MiB" "${flags[@]}"
  # shellcheck disable=SC2016
  for word in '-a${ ' '-a$( ' '-a{{ '; do
    { echo -Xmx1g && each 200000 "$word"; } >o; accepts "${flags[@]}"
  done
  # shellcheck disable=SC2016
  each 10000 'A="$A -XX:NewRatio=%d"\n' >o; accepts "${flags[@]}"
  each 101 'if a; then\n' >o; refuses "o:101: nested more than 100 deep" "${flags[@]}"
  each 101 '{"a": ' >o; refuses "o:1: nested more than 100 deep" "${flags[@]}"
  each 17 "$(blanks 100000)x\n" >piece; each 10 'piece\n' | xargs cat >o; refuses "at most 16 MiB" "${flags[@]}"
  echo -Xmx1025g >o; refuses "o:1: -Xmx1025g: expected a size from 1 to 1t" "${flags[@]}"
  echo -XX:ParallelGCThreads=1025 >o; refuses "o:1: -XX:ParallelGCThreads=1025: expected" "${flags[@]}"
  for flag in CMSParPromoteBlocksToClaim CMSOldPLABMin CMSOldPLABMax CMSIndexedFreeListReplenish OldPLABSize; do
    echo -XX:+UseConcMarkSweepGC "-XX:$flag=1048577" >o; refuses 1048576 "${flags[@]}"
  done
  refuses "from 1 to 4096" flags --processors 4097
  echo '{"machine": {"processors": 4096}, "workload": {"allocate": "1m", "gc": true}}' >s.json
  accepts run s.json --jobs 1 "${quietly[@]}" -Xms1t -Xmx1t -XX:ParallelGCThreads=1024 --allow-unmodelled
}

scenarios() {
  local plan=(run s.json --jobs 1 --dry-run)
  # scenario KEYS: reads them from standard input if there are none.
  scenario() { { printf '{"workload": {"allocate": "1k"},\n%s' "${1-$(cat)}" && echo '}'; } >s.json; }
  workload() { echo "{\"workload\": $(cat)}" >s.json; }

  scenario "\"seed\": 1$(blanks 16777000)"; accepts "${plan[@]}"
  refuses "/dev/zero: larger than 16 MiB" run /dev/zero
  scenario '"costs": "/dev/zero"'; refuses "s.json:2: costs: /dev/zero: larger than 16 MiB" "${plan[@]}"
  { each 49 '{"phases": [' && echo '{"gc": true}' && each 49 ']}'; } | workload; accepts "${plan[@]}"
  each 100 '[' | sed 's/^/"name": /' | scenario; refuses "s.json:2: nested more than 100 deep" "${plan[@]}"
  scenario "\"sweep\": {\"costs$(each 1000000 .a)\": [1]}"; refuses "nested more than 100 deep" "${plan[@]}"
  scenario "\"name\": {$(each 10001 '"%d": 0,')"; refuses "s.json:2: an object has more than 10000 keys" "${plan[@]}"
  scenario "\"name\": [$(each 99 "{$(seq -s, -f '"%g":0' 10000)},")0]"
  refuses "s.json:2: name: expected a string" "${plan[@]}"
  scenario "\"name\": [$(each 999000 '{},'){}]"; refuses "s.json:2: name: expected a string" "${plan[@]}"
  scenario "\"name\": [$(each 5000000 '{},')"; refuses "s.json:2: more than 1000000 values" "${plan[@]}"
  scenario "\"sweep\": {$(each 100 '"A%d": [1],')\"B\": [1]}"; refuses "s.json:2: sweep: expected at most 100 axes" "${plan[@]}"
  scenario '"replications": 100000'; accepts "${plan[@]}"
  scenario '"replications": 2, "sweep": {"seed": {"from": 0, "to": 50000}}'; refuses "s.json: 100002 runs" "${plan[@]}"
  scenario "\"name\": \"$(blanks 20000)\", \"sweep\": {\"seed\": {\"from\": 1, \"to\": 60000}}"
  refuses "MiB of JSON; the limit is 1024 MiB" "${plan[@]}"
  scenario '"flags": "-Xmx4g", "costs": {"copy_byte": "600us", "copy_object": "9ms", "full_pause": "10s"}'
  accepts "${plan[@]}"
  refuses "with a heap of 8g, costs.copy_" "${plan[@]}" -Xmx8g

  echo '{"allocate": "1024t", "size": 16, "rate": "1g/s"}' | workload; refuses "objects; the limit is 1e+11" "${plan[@]}"
  echo '{"allocate": "1024t", "repeat": 2}' | workload; refuses "terabytes; the limit is 1024" "${plan[@]}"
  echo '{"duration": "2400h", "rate": 0, "repeat": 2}' | workload; refuses "days; the limit is 100" "${plan[@]}"
  echo '{"gc": true, "threads": 2, "repeat": 1e8}' | workload; refuses "threads; the limit is 1e+08" "${plan[@]}"
  # What is never run does not hide what is, even if it comes to more than a number can hold.
  { echo '{"phases": [{"allocate": "1024t", "repeat": 2}, {"repeat": 0, "phases": [' &&
    each 45 '{"repeat": 1e8, "phases": [' && echo '{"allocate": "1t"}' && each 47 ']}'; } | workload
  refuses "terabytes; the limit is 1024" "${plan[@]}"
  echo '{"allocate": "1m", "threads": 100000}' | workload; accepts "${plan[@]}"
  echo '{"allocate": "1m", "threads": 100001}' | workload; refuses "s.json:1: workload.threads: expected" "${plan[@]}"
  echo '{"allocate": "1m", "objects": {"structure": "cache", "count": 268435457}}' | workload
  refuses "s.json:1: workload.objects: this cache has 268435457 entries" "${plan[@]}"
  echo "{\"phases\": [$(each 49998 '{"gc": true},'){\"gc\": true}]}" | workload; accepts "${plan[@]}"
  echo "{\"allocate\": 1, \"objects\": [$(each 300000 '{"size": {"mean": 99}},'){}]}" | workload
  refuses "s.json:1: workload: this is spelt in 900004 values" "${plan[@]}"
  echo "{\"size\": 16, \"objects\": [$(each 9000 '{},'){}], \"phases\": [$(each 9000 '{"gc": true},'){\"gc\": true}]}" | workload
  refuses 'more than 1000000 entries of "threads" and "objects"' "${plan[@]}"
}

"$2"
