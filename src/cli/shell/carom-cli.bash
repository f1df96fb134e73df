# Bash completion for carom-cli. It asks the program for its commands and options, so it cannot fall behind.

_carom_cli() {
    local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} program=${COMP_WORDS[0]/#\~/$HOME} choices=
    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        choices="--help --version $(LC_ALL=C "$program" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\).*/\1/p')"
    elif [[ $word == -* ]]; then
        choices=$(LC_ALL=C "$program" "$command" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
    elif [[ $command == properties ]]; then
        choices=$("$program" properties | sed -n '/^[a-z]/s/.*\.\|^//p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# With no choices, bash offers file names.
complete -o default -F _carom_cli carom-cli
