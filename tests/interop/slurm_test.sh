#!/usr/bin/env bash
# A study through a real Slurm has the tables of the same study run here. The cluster is one node, on the loopback of a
# network namespace of its own, with a private key: it neither sees nor disturbs any Slurm of the host.
set -euo pipefail
# shellcheck source=tests/interop/common.sh
source "$(dirname "$0")/common.sh"
PATH=$PATH:/usr/sbin:/sbin

needs slurmctld slurmd sbatch squeue sinfo munged ip unshare
if [[ ${2-} != --isolated ]]; then
  ((EUID == 0)) || skip "Slurm's daemons need root"
  unshare --net true 2>/dev/null || skip "no network namespace can be made"
  exec unshare --net "$0" "$gcsim" --isolated
fi

enter_workspace
daemons=()
trap 'kill "${daemons[@]}" 2>/dev/null || true; wait; rm -rf "$work"' EXIT

# until_true SECONDS COMMAND...
until_true() {
  local deadline=$((SECONDS + $1))
  shift
  until "$@"; do
    if ((SECONDS > deadline)); then return 1; fi
    sleep 0.2
  done
}
node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

ip link set lo up
ip address add 127.0.0.2/8 dev lo # Address look-ups fail where there is 127.0.0.1 alone.
mkdir state spool
(umask 077 && head -c 128 /dev/urandom >munge.key)
munged --foreground --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
  --pid-file="$work/munge.pid" --seed-file="$work/munge.seed" 2>munge.log &
daemons+=($!)
until_true 20 test -S munge.socket || skip "munged did not start: $(cat munge.log)"

export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$work/munge.socket
SlurmUser=root
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/pgid
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=3
PartitionName=all Nodes=node Default=YES State=UP
END
slurmctld -D >slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D -N node >slurmd.log 2>&1 &
daemons+=($!)
until_true 60 node_is_idle || skip "Slurm did not start: $(tail -n 5 slurmctld.log slurmd.log)"

folder="it's \$(touch injected) results"
description=$'description=a "b" c\n#PBS -q no-such-queue\nd'
"$gcsim" compare study.json --set "$description" --no-report -o here >/dev/null
"$gcsim" compare study.json --set "$description" --no-report -o "$folder" --slurm 3
until_true 180 queue_is_empty
tail "$folder"/slurm/*.log
[[ $(grep -l 'is done' "$folder"/slurm/shard-*.log | wc -l) == 3 ]]
for table in here/*.csv; do cmp "$table" "$folder/${table#here/}"; done
[[ -z $(find . -name injected) ]]
