# `gcsim complete` says what may come next.

function __gcsim_complete
    set -l typed (commandline --current-process --cut-at-cursor --tokenize)
    set -l current (commandline --current-token --cut-at-cursor)
    set -l answer ($typed[1] complete -- $typed[2..] "$current" 2>/dev/null)
    string join \n -- $answer[2..]
    switch "$answer[1]"
        case files
            __fish_complete_path "$current"
        case folders
            __fish_complete_directories "$current" ''
    end
end

complete --command gcsim --no-files --arguments '(__gcsim_complete)'
