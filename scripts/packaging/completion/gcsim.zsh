#compdef gcsim
# `gcsim complete` says what may come next.

local -a answer described
local before=$compstate[nmatches]
answer=("${(@f)$(${(Q)words[1]/#\~\//$HOME/} complete -- "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")
described=("${(@)${(@)answer[2,-1]//:/\\:}/$'\t'/:}")
local -a whole=(${described:#*=:*}) before_a_value=(${(M)described:#*=:*})
_describe gcsim whole -- before_a_value -S ''
case $answer[1] in
  files) _files ;;
  folders) _files -/ ;;
esac
(( compstate[nmatches] > before ))
