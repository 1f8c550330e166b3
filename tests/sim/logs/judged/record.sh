#!/bin/bash
# Records the logs in this folder anew, and says which programs ran out of memory.
# usage: record.sh PREFIX
# shellcheck source=tests/sim/recording.sh
source "$(dirname "$0")/../../recording.sh"

# run NAME JDK COLLECTOR TROUBLE COUNT OPTION...
run() {
    local name=${3,,}$2-$1 logging
    logging=(-XX:+PrintGCDetails "-Xloggc:$name.log")
    if (($2 > 8)); then logging=("-Xlog:gc*,gc=trace:file=$name.log"); fi
    java_of "$2" "-XX:+Use$3GC" "${logging[@]}" "${@:6}" Shop "$4" "$5" | sed "s/^/$name /"
}

fixed=(-Xms30m -Xmx30m -Xmn10m)
for jdk in 8 11 17 21 25; do
    for collector in Serial Parallel; do
        run burst $jdk $collector keep 9500 "${fixed[@]}"
        run grows $jdk $collector keep 20000 -Xms12m -Xmx120m -Xmn10m
        run leak $jdk $collector keep 100000 "${fixed[@]}" -XX:-UseGCOverheadLimit
        run huge $jdk $collector huge 1 "${fixed[@]}"
        run soft $jdk $collector soft 40 "${fixed[@]}"
    done
done
for jdk in 11 17 21 25; do
    for collector in Serial Parallel; do
        run details $jdk $collector calls 1 "${fixed[@]}" -XX:ParallelGCThreads=1 \
            "-Xlog:gc+age=trace,gc+tlab=trace,gc+phases+ref=debug:file=${collector,,}$jdk-details.log"
    done
done
# A line for each refill and each idle thread would be most of these.
sed -Ei '/compute_size|TLAB: fill|TLAB new size|refills: 0 /d' ./*-details.log
for jdk in 11 17 21; do run large $jdk Serial large 80 -Xms8m -Xmx90m -Xmn2m; done
for jdk in 11 17; do run large $jdk Parallel large 80 -Xms8m -Xmx90m -Xmn2m; done
run fails 11 ConcMarkSweep keep 9500 -Xms26m -Xmx26m -Xmn14m
run wide 11 Serial keep 9500 "${fixed[@]}" -XX:-UseCompressedOops
run wide 21 Serial keep 9500 "${fixed[@]}" -XX:-UseCompressedOops
run compact 25 Serial keep 9500 "${fixed[@]}" -XX:+UseCompactObjectHeaders
run calls 25 Serial calls 5 "${fixed[@]}"
run default 17 Serial keep 20000 -Xms12m -Xmx150m -XX:ActiveProcessorCount=3
for collector in Serial Parallel ConcMarkSweep; do
    run classes 7 $collector classes 4000 "${fixed[@]}" -XX:PermSize=4m -XX:MaxPermSize=12m
    run calls 7 $collector calls 3 "${fixed[@]}"
    run leak 7 $collector keep 100000 "${fixed[@]}" -XX:-UseGCOverheadLimit
done
run classes 17 Parallel classes 20000 "${fixed[@]}" -XX:MaxMetaspaceSize=3m
run histogram 8 Parallel calls 1 "${fixed[@]}" -XX:+PrintClassHistogramBeforeFullGC

# These end differently from run to run. Repeat them until JDK 8 says "GC overhead limit exceeded", CMS logs an
# Initial Mark several collections later than its number, and JDK 17's last collection follows the one before at once.
crumbs() { java_of "$1" -Xmx12m "${@:2}" Crumbs || true; }
crumbs 8 -XX:+UseParallelGC -XX:+PrintGCDetails -Xloggc:parallel8-crumbs.log
crumbs 11 -XX:+UseConcMarkSweepGC '-Xlog:gc*:file=concmarksweep11-crumbs.log'
crumbs 17 -XX:+UseSerialGC -Xmn5m '-Xlog:gc*:file=serial17-crumbs.log'
crumbs 25 -XX:+UseParallelGC '-Xlog:gc*:file=parallel25-crumbs.log'

keep ./*.log
