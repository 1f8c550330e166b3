#!/bin/bash
# Records the logs in this folder anew.
# usage: record.sh PREFIX
# shellcheck source=tests/sim/recording.sh
source "$(dirname "$0")/../../recording.sh"

# run NAME JDK BURST OPTION...: NAME.csv is what the management beans said.
run() {
    java_of "$2" "${young:--Xmn10m}" "${@:4}" Orders "$3" >"$1.csv"
}
# One JVM writes the same collections at three levels.
unified() {
    run "$@" "-Xlog:gc*:file=$1.log" "-Xlog:gc,gc+heap:file=$1-least.log" "-Xlog:gc:file=$1-totals.log"
}

remark=(-XX:+CMSScavengeBeforeRemark -XX:CMSWaitDuration=1 -XX:CMSMaxAbortablePrecleanTime=5
    -XX:CMSAbortablePrecleanWaitMillis=1)

for jdk in 11 17 21 25; do
    young=-XX:NewRatio=2 unified "serial$jdk-grows" $jdk 40000 -XX:+UseSerialGC -Xms12m -Xmx150m
    unified "serial$jdk-refuses" $jdk 15500 -XX:+UseSerialGC -Xms30m -Xmx30m "-Xlog:gc=trace,gc+heap,gc+age=trace:file=serial$jdk-refuses-trace.log"
    unified "serial$jdk-fails" $jdk 10500 -XX:+UseSerialGC -Xms18m -Xmx18m
    unified "parallel$jdk" $jdk 10500 -XX:+UseParallelGC -Xms12m -Xmx18m -XX:ParallelGCThreads=3
done
unified cms11 11 16000 -XX:+UseConcMarkSweepGC -Xms28m -Xmx28m -XX:ParallelGCThreads=3 "${remark[@]}"

decorations=(none time utctime uptime timemillis uptimemillis timenanos uptimenanos 'pid,tid,level' 'time,timenanos,tags'
    'time,utctime,uptime,timemillis,uptimemillis,timenanos,uptimenanos,pid,tid,level,tags')
outputs=()
for i in "${!decorations[@]}"; do outputs+=("-Xlog:gc*:file=decorated-$i.log:${decorations[i]}"); done
run decorated 17 15500 -XX:+UseSerialGC -Xms30m -Xmx30m "${outputs[@]}"

for jdk in 7 8; do
    for collector in Serial Parallel ConcMarkSweep; do
        name=${collector,,}$jdk
        run "$name-totals" $jdk 15500 "-XX:+Use${collector}GC" -Xms30m -Xmx30m "-Xloggc:$name-totals.log"
    done
done
details=(-Xms30m -Xmx30m -XX:+PrintGCDetails -XX:+PrintTenuringDistribution)
run serial8 8 15500 -XX:+UseSerialGC "${details[@]}" -Xloggc:serial8.log -XX:PromotedPadding=2 \
    '-XX:OnOutOfMemoryError=java -Xmx8m -XX:+UseG1GC -jar alert.jar'
run cms8 8 17000 -XX:+UseConcMarkSweepGC "${details[@]}" -Xloggc:cms8.log "${remark[@]}"
run rotated8 8 15500 -XX:+UseSerialGC "${details[@]}" -XX:+PrintHeapAtGC -Xloggc:rotated8.log -XX:+UseGCLogFileRotation \
    -XX:NumberOfGCLogFiles=20 -XX:GCLogFileSize=8k

classic() { run "$@" -XX:+PrintGCDetails -XX:ParallelGCThreads=2 "-Xloggc:$1.log"; }
roomy=(-Xms30m -Xmx30m)
tight=(-Xms18m -Xmx18m)
classic parnew8 8 15500 -XX:+UseParNewGC "${roomy[@]}"
classic parallel8-adaptive 8 17000 -XX:+UseParallelGC "${roomy[@]}" -XX:+PrintAdaptiveSizePolicy -XX:+PrintTenuringDistribution
classic parallel8-references 8 17000 -XX:+UseParallelGC "${roomy[@]}" -XX:+PrintReferenceGC -XX:+PrintGCDateStamps
classic parallel7-fails 7 11500 -XX:+UseParallelGC "${tight[@]}"
localedef -i de_DE -f UTF-8 ./de_DE.UTF-8
LOCPATH=$PWD LC_ALL=de_DE.UTF-8 classic parallel7-comma 7 15500 -XX:+UseParallelGC "${roomy[@]}"
# Repeat this one until the CMS thread writes into the middle of a pause's entry.
classic cms7-fails 7 11500 -XX:+UseConcMarkSweepGC "${tight[@]}" -XX:CMSWaitDuration=1
classic cms8-free-lists 8 11500 -XX:+UseConcMarkSweepGC "${tight[@]}" -XX:PrintFLSStatistics=1 -XX:+PrintPromotionFailure
classic cms8-tlab 8 15500 -XX:+UseConcMarkSweepGC "${roomy[@]}" -XX:+PrintTLAB -XX:+PrintGCApplicationStoppedTime

for other in "z 17 Z" "z 25 Z" "shenandoah 25 Shenandoah" "epsilon 17 Epsilon"; do
    read -r name jdk collector <<<"$other"
    run other "$jdk" 100 -XX:+UnlockExperimentalVMOptions "-XX:+Use${collector}GC" -Xmx160m "-Xlog:gc:file=$name-$jdk.log"
done
rm other.csv decorated.csv rotated8.csv

rm -f "$here"/*.csv
cp ./*.csv "$here"
keep ./*.log*
