#!/usr/bin/env bash
# CPack's packages have their files and dependencies, and the unpacked program runs a bundled comparison.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

needs dpkg-deb dpkg-shlibdeps file
cpack --config "$build/CPackConfig.cmake" -B packages
dpkg-deb --extract packages/gcsim_*.deb program
dpkg-deb --extract packages/libgcsim-dev_*.deb model

ls program/usr/share/{man/man1/gcsim.1.gz,bash-completion/completions/gcsim,zsh/vendor-completions/_gcsim}
ls program/usr/share/doc/gcsim/{README.md,CITATION.cff,docs/install.md}
if [[ -e $build/libgcsim_agent.so ]]; then ls program/usr/lib/gcsim/libgcsim_agent.so; fi
ls model/usr/include/gcsim/model/jvm/jvm.h
find model -name libgcsim_model.a -o -name gcsim-config.cmake | wc -l | grep -x 2

dpkg-deb --field packages/gcsim_*.deb Depends | tee depends
for package in gnuplot-nox libarchive libfmt libre2 libstdc++; do grep -qF "$package" depends; done
lacks -e -dev depends
dpkg-deb --field packages/libgcsim-dev_*.deb Depends | grep libabsl-dev

program/usr/bin/gcsim compare burst-lock-in -o comparison >/dev/null
expect_comparison comparison
