#!/usr/bin/env bash
# The installed manual page is formatted without a warning, and shows every command and option.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

needs groff
install_gcsim
page=$prefix/share/man/man1/gcsim.1
groff -man -ww -z "$page" 2>&1 | lacks .
groff -man -Tascii -P-cbou "$page" >page.txt

"$gcsim" --help | sed -nE 's/^  ([a-z]+( [a-z]+)?) .*/\1/p' >commands
grep -qx 'trace stats' commands
while read -ra command; do
  grep -q "gcsim ${command[*]}" page.txt
  for option in $("$gcsim" "${command[@]}" --help | grep -oE -- '--[a-z-]+' | grep -vx -- --help); do
    grep -qe "$option" page.txt
  done
done <commands
grep -qe -XX:CMSExpAvgFactor=N page.txt
grep -q premature-promotion page.txt
