#!/bin/bash
# Records the logs in this folder anew.
# usage: record.sh PREFIX
# shellcheck source=tests/sim/recording.sh
source "$(dirname "$0")/../../recording.sh"

# run NAME JDK OPTION... Depot ARGUMENT...: NAME.csv is what the program said.
run() { java_of "$2" -XX:+UseG1GC -XX:ParallelGCThreads=2 "${@:3}" >"$1.csv"; }

fixed=(-Xms48m -Xmx48m)
eventful=(Depot 16 450 20 burst gc)
reasons='gc*,gc+ergo*=trace,gc+ihop=debug,gc+age=trace,gc+humongous=debug,gc+plab=debug'
for jdk in 11 17 21 25; do
    # One JVM writes the same collections at three levels.
    run "eventful$jdk" $jdk "${fixed[@]}" "-Xlog:gc*:file=eventful$jdk.log" "-Xlog:gc:file=eventful$jdk-totals.log" \
        "-Xlog:$reasons:file=eventful$jdk-reasons.log" "${eventful[@]}"
    run "steady$jdk" $jdk -Xms128m -Xmx128m "-Xlog:gc*:file=steady$jdk.log" Depot 40 3000 100
done
for jdk in 7 8; do
    run "eventful$jdk" $jdk "${fixed[@]}" "-Xloggc:eventful$jdk.log" -XX:+PrintGCDetails "${eventful[@]}"
    run "eventful$jdk-totals" $jdk "${fixed[@]}" "-Xloggc:eventful$jdk-totals.log" "${eventful[@]}"
    run "eventful$jdk-reasons" $jdk "${fixed[@]}" "-Xloggc:eventful$jdk-reasons.log" -XX:+PrintGCDetails \
        -XX:+PrintAdaptiveSizePolicy -XX:+PrintTenuringDistribution -XX:+PrintReferenceGC -XX:+PrintGCDateStamps \
        -XX:+PrintHeapAtGC -XX:+PrintGCApplicationStoppedTime "${eventful[@]}"
done
run steady8 8 -Xms128m -Xmx128m -Xloggc:steady8.log -XX:+PrintGCDetails Depot 40 3000 100

# Crates start cycles, and are gone when the pause ends.
run undone 21 -Xms32m -Xmx32m -XX:+ExplicitGCInvokesConcurrent '-Xlog:gc*:file=undone.log' -Xlog:gc:file=undone-totals.log \
    Depot 4 60 1 gc
run rotated8 8 "${fixed[@]}" -XX:+PrintGCDetails -Xloggc:rotated8.log -XX:+UseGCLogFileRotation -XX:NumberOfGCLogFiles=20 \
    -XX:GCLogFileSize=40k "${eventful[@]}"
decorations=(none time timenanos 'pid,tid,level' 'utctime,uptimemillis,level,tags')
outputs=('-Xlog:gc*:file=rotated21.log::filecount=20,filesize=40k')
for i in "${!decorations[@]}"; do outputs+=("-Xlog:gc*:file=decorated-$i.log:${decorations[i]}"); done
run decorated 21 "${fixed[@]}" "${outputs[@]}" Depot 16 200 20 burst

rm -f "$here"/*.csv
cp ./*.csv "$here"
keep ./*.log*
