# shellcheck shell=bash
# Shared by the other scripts: installs missing packages and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# A compiler takes up to a gigabyte, so a small machine with many processors must not use them all.
jobs=$(getconf _NPROCESSORS_ONLN)
gigabytes=$(($(getconf _PHYS_PAGES) * $(getconf PAGESIZE) >> 30))
jobs=${GCSIM_JOBS:-$((jobs < gigabytes ? jobs : gigabytes > 0 ? gigabytes : 1))}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || { echo "$output" >&2 && return 1; }
}

# need GROUP...: installs the packages that scripts/packages.txt lists under those groups.
need() {
  local groups=" $* " group package missing=() wanted=()
  while read -r group package _; do
    if [[ $groups == *" $group "* ]]; then wanted+=("$package"); fi
  done <"$root/scripts/packages.txt"

  if ! command -v apt-get >/dev/null; then
    [[ -e $root/build/gcsim && $* == "build run" ]] || # Not at every run.
      echo "gcsim needs your system's equivalents of these Debian packages: ${wanted[*]}" >&2
    return
  fi
  local installed
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null || true)
  for package in "${wanted[@]}"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  if ((${#missing[@]} == 0)); then return; fi

  local as_root=()
  if ((EUID != 0)); then
    as_root=(sudo)
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo, so have root run: apt-get install --no-install-recommends ${missing[*]}" >&2
      return 1
    fi
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable source of packages need not matter.
  quietly "${as_root[@]}" apt-get update || true
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

# configure DIR [CMAKE OPTION...]
configure() {
  local dir=$1 generator=()
  shift
  if [[ ! -e $dir/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -S "$root" -B "$dir" "${generator[@]}" "$@" >/dev/null
}

# configure_sanitized DIR [CMAKE OPTION...]: the one build that serves both the sanitizers' tests and the fuzzers.
configure_sanitized() {
  configure "$@" -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=Debug "-DCMAKE_CXX_FLAGS_DEBUG=-O1 -g1" \
    -DGCSIM_SANITIZE=address,undefined,fuzzer-no-link -DGCSIM_TESTS=ON
}

# build DIR TARGET: progress goes to standard error, and only when there is something to do.
build() {
  cmake --build "$1" --target "$2" --parallel "$jobs" | sed -u -E '/no work to do|Re-checking globbed|Built target/d' >&2
}

# from_conda_forge DIR PROGRAM PACKAGE: installs the package in DIR, unless DIR/bin/PROGRAM is there.
from_conda_forge() {
  [[ -x $1/bin/$2 ]] || micromamba create --yes --quiet --prefix "$1" --channel conda-forge "$3" >&2
}

# need_jdk VERSION: makes JDK7, JDK8 or the like name that JDK, which it gets from conda-forge unless the variable is set.
need_jdk() {
  local variable=JDK$1 dir=$root/build/jdk$1
  if [[ -z ${!variable-} ]]; then
    if [[ ! -x $dir/bin/java ]] && ! command -v micromamba >/dev/null; then
      echo "Set $variable to the folder of a JDK $1, or install micromamba so that one can be fetched." >&2
      return 1
    fi
    from_conda_forge "$dir" java "openjdk=$1"
    export "$variable=$dir"
  fi
}
