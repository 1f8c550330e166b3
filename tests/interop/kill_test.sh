#!/usr/bin/env bash
# A command is killed, or finds the disk full, at one of the system calls by which it changes files. Then its status
# says so, each file is either the older one or the whole new one, and repeating it gives what one go would have.
#   kill_test.sh GCSIM study|overwrite|report|conversion|tune|calibration [TRIALS]    TRIALS is a number, or `all`
set -euo pipefail
# shellcheck source=tests/interop/common.sh
source "$(dirname "$0")/common.sh"
job=$2 trials=${3-16}

needs strace
strace -o /dev/null true 2>/dev/null || skip "strace may not trace here"
enter_workspace
trap 'rm -rf "$work"' EXIT

# The trace is partial, so the results have a caveat to lose.
"$gcsim" trace generate study.json t.gctrace --set workload.size=16k >/dev/null
echo '#@ partial' >>t.gctrace
echo '{"flags": "-Xms8m -Xmx8m -Xmn2m", "workload": {"trace": "t.gctrace"}}' >s.json
study=(compare ../s.json --weights '10,90' -j 1 -o out --no-report)

mkdir before
cd before
case $job in
  study) command=("${study[@]}") ;;
  overwrite)
    "$gcsim" run ../s.json -o out --no-report &>/dev/null
    echo mine >out/notes.txt
    command=("${study[@]}" --overwrite)
    ;;
  report)
    needs gnuplot
    "$gcsim" run ../s.json --set 'sweep={"PromotedPadding": [0, 3]}' -o out &>/dev/null
    for file in out/latex/* out/figures/heap.gp; do sed -i '1i edited' "$file"; done
    command=(report out --runs 2)
    ;;
  tune) command=(tune ../s.json --budget 14 -j 1 -o out --no-report) ;;
  calibration)
    "$gcsim" run ../s.json -o ../real --no-report &>/dev/null
    echo '{}' >costs.json
    command=(calibrate ../s.json --log ../real/gc.log -o costs.json --overwrite)
    ;;
  conversion)
    echo older >t.gctrace.zst
    command=(trace convert ../t.gctrace t.gctrace.zst)
    ;;
esac
cd ..

# attempt FOLDER STRACE_OPTION...
attempt() {
  rm -rf "$1"
  cp -r before "$1"
  (cd "$1" && env --default-signal strace -o ../calls "${@:2}" "$gcsim" "${command[@]}" || exit) &>output
}

fail() {
  echo "After $fault at $call number $nth: $*"
  cat output
  exit 1
}

is_older_or_whole() {
  case $1 in
    *.pdf) tail -n 1 "trial/$1" | grep -q '%%EOF' ;; # It has a date in it.
    *) cmp -s "trial/$1" "before/$1" || cmp -s "trial/$1" "whole/$1" ;;
  esac
}

same_as() { diff -r -x '*.pdf' "${@:2}" "$1" trial >differences; }

check_what_is_left() {
  while read -r file; do
    is_older_or_whole "$file" || fail "$file is neither the older one nor whole"
  done < <(find trial \( -name '.gcsim-draft-*' -o -name shards \) -prune -o -type f ! -name manifest.json \
    ! -name journal.jsonl -printf '%P\n')
  # A page has its figures, and a manifest its tables.
  if [[ -e trial/out/report.html ]]; then
    same_as before -x '.gcsim-*' || same_as whole -x '.gcsim-*' || fail "the report is a mixture"
  fi
  if [[ ! -e trial/out/shards/manifest.json ]] && grep -qs '"finished": true' trial/out/manifest.json; then
    grep -oP '"\K[a-z_]+\.(csv|log)(?=":)' trial/out/manifest.json | (cd trial/out && xargs ls) >/dev/null ||
      fail "a finished study lacks a table"
  fi
}

attempt whole -e trace='/^(p?write(64)?|mkdir|rename|link|unlink|rmdir|fsync|f?chmod)(at2?)?$'
# Each as "CALL N", in an order that is random but the same every time.
awk -F'(' '/^[a-z]/ && !/^write\([12],/ { print $1, ++seen[$1] } /^write\([12],/ { ++seen[$1] }' calls |
  shuf --random-source=t.gctrace >moments
[[ $trials == all ]] || sed -i "$((trials + 1)),\$d" moments
[[ -s moments ]]

signals=(KILL TERM INT) count=0
while read -r call nth; do
  for fault in "signal=${signals[count++ % 3]}" error=ENOSPC; do
    # Removing needs no room, and not every file system has permissions.
    if [[ $fault == error=* && $call =~ unlink|rmdir|chmod ]]; then continue; fi
    if attempt trial -e "inject=$call:$fault:when=$nth" </dev/null; then
      same_as whole || fail "the status is 0"
    elif [[ $fault == error=* ]]; then
      grep -q 'No space left' output || fail "the message does not name the cause"
    fi
    check_what_is_left
    has_older=true
    same_as before -x shards || has_older=false

    (cd trial && LC_ALL=de_DE.UTF-8 TZ=Asia/Tokyo "$gcsim" "${command[@]}") &>output || fail "it cannot be repeated"
    # A draft has a name for an instant, and only in a results folder is there anyone to remove it then.
    if [[ $job == conversion || $job == calibration ]]; then rm -f trial/.gcsim-draft-*; fi
    same_as whole || fail "repeating it gives other files: $(head differences)"
    if [[ $job == overwrite ]] && ! $has_older && grep -q 'Resuming: [0-5] of 6' output; then
      fail "the older results went before the new ones were done"
    fi
  done
done <moments
echo "$count moments"
