/* Each shell's script only hands the line to the tool, so that what is offered always comes from
 * the tables of the tool that will run. In a script, TOOL stands for the tool's name. */
#include "base/nearest.h"
#include "cli/complete.h"

static const char bash[] =
    "_TOOL() {\n"
    "    local line=${COMP_LINE:0:COMP_POINT} words=() answer word i\n"
    "    # Bash parts words at = and : too, and leaves redirections among them.\n"
    "    for ((i = 0; i <= COMP_CWORD; i++)); do\n"
    "        ((i == 0)) || [[ $line == [[:blank:]]* ]] && words+=('')\n"
    "        line=${line#\"${line%%[![:blank:]]*}\"}\n"
    "        word=${line:0:${#COMP_WORDS[i]}}\n"
    "        words[-1]+=$word\n"
    "        line=${line:${#word}}\n"
    "    done\n"
    "    word=${words[-1]}\n"
    "    compopt -o default\n"
    "    [[ $word == *[\\<\\>]* || $3 == *[\\<\\>] ]] && return\n"
    "    for i in \"${!words[@]}\"; do\n"
    "        [[ ${words[i]} == *[\\<\\>] ]] && unset 'words[i + 1]'\n"
    "        [[ ${words[i]} == *[\\<\\>]* ]] && unset 'words[i]'\n"
    "    done\n"
    "    mapfile -t answer < <(\"${1/#\\~/$HOME}\" --completion words -- \"${words[@]:1}\" "
    "2>/dev/null)\n"
    "    COMPREPLY=(\"${answer[@]:1}\")\n"
    "    COMPREPLY=(\"${COMPREPLY[@]%%$'\\t'*}\")\n"
    "    COMPREPLY=(\"${COMPREPLY[@]#\"${word%\"$2\"}\"}\")\n"
    "    case ${answer[0]} in\n"
    "    files) ((${#COMPREPLY[@]} == 0)) ||\n"
    "        mapfile -t -O \"${#COMPREPLY[@]}\" COMPREPLY < <(compgen -f -- \"$2\")\n"
    "        compopt -o filenames ;;\n"
    "    folders) compopt +o default -o dirnames ;;\n"
    "    *) compopt +o default ;;\n"
    "    esac\n"
    "}\n"
    "complete -F _TOOL TOOL\n";

static const char zsh[] =
    "#compdef TOOL\n"
    "_TOOL() {\n"
    "    local -a answer candidates\n"
    "    local missed=1\n"
    "    answer=(\"${(@f)$(${(Q)~words[1]} --completion words -- \\\n"
    "        \"${(@Q)words[2,CURRENT-1]}\" \"$PREFIX\" 2>/dev/null)}\")\n"
    "    compset -P '--[^=]#='\n"
    "    candidates=(${${${${answer[2,-1]}#$IPREFIX}//:/\\\\:}/$'\\t'/:})\n"
    "    _describe -t words TOOL candidates && missed=0\n"
    "    case $answer[1] in\n"
    "    files) _files && missed=0 ;;\n"
    "    folders) _files -/ && missed=0 ;;\n"
    "    esac\n"
    "    return missed\n"
    "}\n"
    "# It may be loaded from $fpath, or sourced.\n"
    "if [[ $funcstack[1] == _TOOL ]]; then _TOOL \"$@\"; else compdef _TOOL TOOL; fi\n";

static const char fish[] =
    "function __TOOL_answer\n"
    "    set -l words (commandline -opc)\n"
    "    set -l word (commandline -ct)\n"
    "    set -l tool (string replace -r '^~' $HOME -- $words[1])\n"
    "    set -e words[1]\n"
    "    command -q $tool; and $tool --completion words -- $words \"$word\" 2>/dev/null\n"
    "end\n"
    "function __TOOL_takes\n"
    "    set -l answer (__TOOL_answer)\n"
    "    test \"$answer[1]\" = $argv[1]\n"
    "end\n"
    "complete -c TOOL -f -a '(__TOOL_answer | tail -n +2)'\n"
    "complete -c TOOL -n '__TOOL_takes files' -F\n"
    "complete -c TOOL -n '__TOOL_takes folders' -a '(__fish_complete_directories)'\n";

static void put_script(const char *script, const char *tool, struct tp_output *out)
{
    for (const char *mark; (mark = strstr(script, "TOOL")); script = mark + strlen("TOOL"))
        tp_put_format(out, "%.*s%s", (int)(mark - script), script, tool);
    tp_put(out, script);
}

bool cli_put_completion(const struct cli_command *command, struct tp_output *out,
                        struct tp_error *err)
{
    static const char *const names[] = { "bash", "zsh", "fish", "words", NULL };
    static const char *const scripts[] = { bash, zsh, fish, NULL };
    int shell;
    if (!tp_parse_word(command->shared.completion, names, &shell, err))
        return tp_while(err, "--completion");
    if (scripts[shell])
        put_script(scripts[shell], command->tool->name, out);
    else
        cli_put_candidates(command, out);
    return true;
}
