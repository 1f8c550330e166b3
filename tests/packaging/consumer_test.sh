#!/usr/bin/env bash
# docs/examples/consumer links the model, "installed" or "fetched", and counts the collections that the program does.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

cp -r "$checkout/docs/examples/consumer" .
# Whatever only the program or the tests need is hidden from it.
options=(-DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,LibArchive,OpenSSL,PkgConfig,GTest}"=ON")
if [[ $2 == installed ]]; then
  install_gcsim
  options+=("-DCMAKE_PREFIX_PATH=$prefix")
else
  needs git
  # A repository of the files as they are now, committed or not.
  unset "${!GIT_@}"
  git init --quiet --initial-branch=main origin
  cp -r "$checkout"/{CMakeLists.txt,model,reports,scenarios,scripts,sim} origin
  git -C origin add .
  git -C origin -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message=Snapshot
  options+=("-DGCSIM_URL=file://$work/origin")
fi
unset CXXFLAGS CMAKE_BUILD_TYPE
cmake -S consumer -B built --no-warn-unused-cli "${options[@]}"
rm -rf origin
cmake --build built

grep -qx 'CMAKE_BUILD_TYPE:STRING=' built/CMakeCache.txt
grep '"command".*count_collections.cpp' built/compile_commands.json >flags
grep -qe -ffp-contract=off flags
lacks -E -e ' -(W|O|DNDEBUG)' flags

awk 'BEGIN {
  print "gctrace 1"
  for (id = 1; id <= 100000; ++id) { print "alloc", id, 1024, 0; if (id > 4000) print "drop", id - 4000 }
}' >program.gctrace
echo '{"workload": {"trace": "program.gctrace"}}' >program.json
jvm=(-XX:+UseSerialGC -Xms16m -Xmx16m)
"$gcsim" run program.json "${jvm[@]}" --no-report -o program >/dev/null
expected="$(grep -c ',young,' program/collections.csv) young, $(grep -c ',full,' program/collections.csv) full"
[[ $(built/count_collections "${jvm[@]}") == "$expected" ]]

if [[ $2 == installed ]]; then
  cmake --build built --target comparison >/dev/null
  expect_comparison built/comparison
else
  lacks -E '"file".*/(reports|sim|tests)/' built/compile_commands.json
  cmake --install built --prefix installed
  test ! -e installed
fi
