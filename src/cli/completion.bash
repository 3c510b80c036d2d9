# shellcheck shell=bash
# Bash completion for linclass. The words come from the program's --help, so they are never stale.

# The names in the first list of a help text, unless that is the list of options.
_linclass_choices() {
    awk '/^Options:/ { exit } /^  [a-z]/ { print $1; seen = 1 } seen && /^$/ { exit }' <<<"$1"
}

# _linclass_words PROGRAM CURRENT PREVIOUS: prints nothing where a file's name is due.
_linclass_words() {
    local help argument
    if [ "$COMP_CWORD" = 1 ] || [ "$3" = help ]; then
        _linclass_choices "$("$1" --help)"
        echo --help --version
        return
    fi
    help=$("$1" "${COMP_WORDS[1]}" --help) || return
    argument=$(awk -v flag="$3" '/^(  |      )-/ { sub(/^ +(-., )?/, ""); sub(/  .*/, "")
                                                   if ($1 == flag) print $2 }' <<<"$help")
    if [[ $3 == --solver || $3 == --solvers ]]; then
        echo auto
        awk -v model="${COMP_WORDS[2]}" '/^ ? ?[^ ]|^$/ { ours = $1 == model; $1 = "" }
                                         ours { gsub(/,/, ""); print }' <<<"$help"
    elif [[ $argument == *\|* ]]; then
        tr '|' '\n' <<<"$argument" | grep -x '[a-z][a-z0-9-]*'
    elif [[ $2 == -* ]]; then
        sed -nE 's/^ {2,6}(-., )?(--?[[:alpha:]][[:alnum:]-]*).*/\2/p' <<<"$help"
    elif [ "$COMP_CWORD" = 2 ]; then
        _linclass_choices "$help"
    fi
}

_linclass() {
    local words
    words=$(_linclass_words "${1/#\~/$HOME}" "$2" "$3" 2>/dev/null)
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}

complete -o default -F _linclass linclass
