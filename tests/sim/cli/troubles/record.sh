#!/bin/bash
# Records the logs and the list of flags in this folder anew.
# usage: record.sh PREFIX
# shellcheck source=tests/sim/recording.sh
source "$(dirname "$0")/../../recording.sh"

# start NAME JDK TROUBLE OPTION...
start() {
    local logging=("-Xlog:gc*:file=$1.log")
    if [ "$2" -lt 9 ]; then logging=(-XX:+PrintGCDetails "-Xloggc:$1.log"); fi
    "$prefix$2/bin/java" "${logging[@]}" -XX:TieredStopAtLevel=1 -XX:ParallelGCThreads=2 "${@:4}" Troubles "$3" &
}
run() {
    start "$@"
    wait $!
}

heap=(-Xms60m -Xmx60m -Xmn20m)
# With -XX:PromotedPadding=0, each of these has at most one full collection.
for jdk in 21 25; do
    for collector in Serial Parallel; do
        run "burst-${collector,,}$jdk" $jdk burst "${heap[@]}" "-XX:+Use${collector}GC"
    done
done
run leak17 17 leak "${heap[@]}" -XX:+UseSerialGC
run soft8 8 softCache "${heap[@]}" -XX:+UseSerialGC
run classes7 7 classes "${heap[@]}" -XX:+UseSerialGC -XX:PermSize=8m -XX:MaxPermSize=8m
run classes8 8 classes "${heap[@]}" -XX:+UseSerialGC -XX:MetaspaceSize=6m
run classes21 21 classes -Xms400m -Xmx400m -XX:+UseSerialGC -XX:MetaspaceSize=6m

cms=(-XX:+UseConcMarkSweepGC -XX:+UseCMSInitiatingOccupancyOnly)
run holes8 8 holes "${cms[@]}" -Xms48m -Xmx48m -Xmn12m -XX:MaxTenuringThreshold=0 -XX:CMSInitiatingOccupancyFraction=30 \
    -XX:CMSMaxAbortablePrecleanTime=50
run remark8 8 fullEden "${cms[@]}" -Xms900m -Xmx900m -Xmn800m -XX:CMSInitiatingOccupancyFraction=0 \
    -XX:MaxTenuringThreshold=0 -XX:-CMSPrecleaningEnabled

# The process is stopped again and again, until that falls in a pause.
until grep -qs 'Pause Young.* [7-9][0-9][0-9]\.[0-9]*ms' stopped17.log; do
    rm -f stopped17.log
    start stopped17 17 busy -Xms200m -Xmx200m -Xmn60m -XX:SurvivorRatio=3 -XX:+UseSerialGC
    jvm=$!
    while sleep 0.1 && kill -STOP $jvm 2>/dev/null; do
        sleep 0.7
        kill -CONT $jvm 2>/dev/null || true
    done
done

for jdk in 7 8 11 17 21 25; do
    "$prefix$jdk/bin/java" -XX:+UnlockDiagnosticVMOptions -XX:+UnlockExperimentalVMOptions -XX:+PrintFlagsFinal \
        -version 2>/dev/null | awk 'NR > 1 { print $2 }' >"flags$jdk.txt"
done
keep ./*.log flags*.txt
