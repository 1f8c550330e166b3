# shellcheck shell=bash
# Completion of gcsim, for bash-completion. `gcsim complete` says what may come next.

_gcsim() {
  local cur prev words cword split
  _init_completion -s -n : || return
  local typed=("${words[@]:1:cword-1}") program=${words[0]/#\~\//$HOME/} answer
  if $split; then typed+=("$prev"); fi
  mapfile -t answer < <("$program" complete -- "${typed[@]}" "$cur" 2>/dev/null)
  COMPREPLY=("${answer[@]:1}")
  COMPREPLY=("${COMPREPLY[@]%%$'\t'*}")
  if [[ ${COMPREPLY[0]-} == *= ]]; then compopt -o nospace; fi
  __ltrim_colon_completions "$cur"
  case ${answer[0]-} in
    files) _filedir ;;
    folders) _filedir -d ;;
  esac
}

complete -F _gcsim gcsim
