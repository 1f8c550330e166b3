#!/usr/bin/env bash
# What --slurm does when sbatch refuses a job, names a cluster, or could misread a script. Here sbatch and scancel are
# stand-ins that note their arguments; slurm_test.sh has the real ones.
set -euo pipefail
# shellcheck source=tests/interop/common.sh
source "$(dirname "$0")/common.sh"

enter_workspace
trap 'rm -rf "$work"' EXIT
mkdir bin
cat >bin/sbatch <<'END'
#!/bin/sh
echo "${0##*/} $*" >>"$CALLS"
case "${0##*/} $*" in $REFUSED | $ALSO_REFUSED) exit 1 ;; esac
case $* in *shards.sh) printf "$GREETING%s\n" "41$CLUSTER" ;; *merge.sh) echo "42$CLUSTER" ;; esac
END
chmod +x bin/sbatch
cp bin/sbatch bin/scancel
export PATH=$work/bin:$PATH CALLS=$work/calls REFUSED='' ALSO_REFUSED='' CLUSTER='' GREETING=''

# submit STATUS WORDS ARGUMENT...
submit() {
  local status=0
  : >calls
  "$gcsim" run "${@:3}" --no-report &>output || status=$?
  if ((status != $1)) || ! grep -qF -- "$2" output; then
    echo "Status $status from ${*:3}, where $1 and \"$2\" were expected"
    cat output
    exit 1
  fi
}

CLUSTER=';north' GREETING='3 hours of quota are left\n' \
  submit 0 'as job 41 on cluster north and their merge as job 42 on cluster north' study.json -o named --slurm 2
grep -qx 'sbatch --parsable --clusters=north --dependency=afterany:41 merge.sh' calls

REFUSED='*merge.sh' CLUSTER=';north' submit 1 'are cancelled' study.json -o cancelled --slurm 2
grep -qx 'scancel --clusters=north 41' calls
submit 0 Submitted study.json -o cancelled --slurm 2

# Shards that cannot be cancelled still have their folder, and merge by hand.
odd=$'description=it\'s\n#PBS -l nodes=99\r\n#BSUB -n 99\n'
REFUSED='*merge.sh' ALSO_REFUSED='scancel*' submit 1 'go on as job 41' study.json --set "$odd" -o going --slurm 2
if grep -E '^#(PBS|BSUB)' going/slurm/*.sh; then exit 1; fi
for task in 1 2; do SLURM_ARRAY_TASK_ID=$task sh going/slurm/shards.sh >/dev/null; done
sh going/slurm/merge.sh >/dev/null
"$gcsim" run study.json --no-report -o here >/dev/null
cmp here/runs.csv going/runs.csv

REFUSED='*shards.sh' submit 1 MaxArraySize study.json -o refused --slurm 2
[[ ! -e refused && $(wc -l <calls) == 1 ]]
submit 0 'the default is 1001' study.json --set replications=501 -o large --slurm 1001
submit 0 Submitted study.json --set replications=500 -o largest --slurm 1001
if grep MaxArraySize output; then exit 1; fi

echo -Xmx9m >options
"$gcsim" trace generate study.json t.gctb >/dev/null
echo '{"workload": {"trace": "/dev/stdin"}}' >piped.json
submit 2 'save it in a file' /dev/stdin -o piped --slurm 2 <study.json
submit 2 'save it in a file' <(cat study.json) -o piped --slurm 2
submit 2 'save it in a file' study.json --options-file=/dev/fd/0 -o piped --slurm 2 <options
submit 2 'save it in a file' piped.json -o piped --slurm 2 <t.gctb
[[ ! -e piped && ! -s calls ]]

sed -i '2i #SBATCH --mem=8G' named/slurm/shards.sh
submit 0 'your edits to named/slurm/shards.sh are kept' study.json -o named --slurm 2
grep -q mem=8G named/slurm/shards.sh
