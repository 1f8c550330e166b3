#!/usr/bin/env bash
# Types unfinished commands and a tab into the shell that is the second argument, with the installed completion.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

shell=$2
needs "$shell" python3
[[ $shell != bash || -e /usr/share/bash-completion/bash_completion ]] || skip "bash-completion is not installed"
install_gcsim
mkdir 'my results'
touch 'my results.txt'
export PATH=$prefix/bin:$PATH XDG_DATA_DIRS=$prefix/share HOME=$work/home ZDOTDIR=$work/home TERM=xterm
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME
# Fish would otherwise start to read every manual page.
mkdir -p "$HOME/.local/share/fish/generated_completions"
echo 'source /usr/share/bash-completion/bash_completion' >"$HOME/.bashrc"
echo "fpath+=('$prefix/share/zsh/site-functions'); bindkey -e; autoload compinit; compinit -u" >"$HOME/.zshrc"

# completes TYPED WORD...: typing TYPED, a tab and an @ makes a line with these words.
completes() {
  python3 "$checkout/tests/packaging/press_tab.py" "$shell" "$1" >completed
  printf '%s\n' "${@:2}" | diff - completed
}
completes 'gcsim trace conv' gcsim trace convert @
completes 'gcsim compare --dry-r' gcsim compare --dry-run @
completes 'gcsim compare burst-l' gcsim compare burst-lock-in @
completes 'gcsim run study.j' gcsim run study.json @
completes 'gcsim explain my' gcsim explain 'my results/@'
completes 'gcsim run -XX:+UseSerialG' gcsim run -XX:+UseSerialGC @
completes 'gcsim run -XX:NewRatio=3 -XX:CMSExpAvgF' gcsim run -XX:NewRatio=3 -XX:CMSExpAvgFactor=@
