#!/usr/bin/env bash
# The file system fails to read, to save or to lock, as a network's does. The command says so, and no finished run is
# lost.
set -euo pipefail
# shellcheck source=tests/interop/common.sh
source "$(dirname "$0")/common.sh"

needs strace
strace -o /dev/null true 2>/dev/null || skip "strace may not trace here"
enter_workspace
trap 'rm -rf "$work"' EXIT
work=$(pwd -P)
study=(run study.json --set workload.size=16k --no-report -j 1 -o "$work/out")
journal=$work/out/shards/1-of-1.journal

# fails PATH INJECTION WORDS ARGUMENT...
fails() {
  local status=0
  strace -f -o /dev/null -P "$1" -e "inject=$2" "$gcsim" "${@:4}" &>output || status=$?
  if ((status != 1)) || ! grep -q "$3" output; then
    echo "Status $status from ${*:4}, after $2 on $1"
    cat output
    exit 1
  fi
}

"$gcsim" "${study[@]}" --shard 1/1 >/dev/null
cp -r out before
for fault in error=EIO:when={1,2,3,20} retval=0:when=5; do
  fails "$journal" "read,pread64:$fault" 'journal: cannot be read' "${study[@]}"
  fails "$journal" "read,pread64:$fault" 'journal: cannot be read' report "$work/out"
  diff -r before out
done
fails "$work/out/manifest.json" read,pread64:error=EIO 'cannot be read' "${study[@]}" --overwrite
fails "$work/out/shards" getdents64:error=EIO 'Input/output error' "${study[@]}"
for call in 1 2; do fails "$work/out/.gcsim-lock" "fcntl:error=ENOLCK:when=$call" 'cannot be locked' "${study[@]}"; done
diff -r before out

for call in fsync close; do
  rm -r out
  fails "$journal" "$call:error=EIO" 'journal: cannot be written' "${study[@]}" --shard 1/1
done

# NFS cannot lock a folder, and on CIFS a locked file cannot be read. So only the file of locks is ever locked.
rm -r out
strace -f -y -o calls -e trace=flock,fcntl "$gcsim" "${study[@]}" >/dev/null
grep -E 'flock|SETLK' calls >locks
if grep -v '\.gcsim-lock>' locks; then exit 1; fi

mv out whole
ids=()
for shard in {1..12}; do
  "$gcsim" "${study[@]}" --shard "$shard/12" >/dev/null &
  ids+=($!)
done
for id in "${ids[@]}"; do wait "$id"; done
"$gcsim" report out --no-report >/dev/null
diff -r -x manifest.json whole out
