#!/usr/bin/env python3
"""Types each line of standard input into a shell on a terminal, and then the tab key. Prints what
each has become, with no quoting. usage: type_tabs.py bash|zsh|fish FOLDER-OF-COMPLETIONS"""
import os
import pty
import re
import select
import sys

# Each shell is set to show the line, between markers, when control-T is pressed.
SHELLS = {
    "bash": (["bash", "--norc", "--noprofile"],
             r"""for f in "$SCRIPTS"/*; do . "$f"; done; """
             r"""bind -x '"\C-t": printf "<%s%s>" "<$READLINE_LINE" ">"; READLINE_LINE='"""),
    "zsh": (["zsh", "-f"],
            r"""fpath=($SCRIPTS $fpath); autoload compinit; compinit -uD; bindkey -e; """
            r"""show() { printf "<%s%s>" "<$BUFFER" ">"; BUFFER= }; zle -N show; bindkey '^T' show"""),
    "fish": (["fish", "--no-config", "--private"],
             r"""set fish_complete_path $SCRIPTS; set fish_autosuggestion_enabled 0; """
             r"""bind \t complete; bind \ct 'printf "<%s%s>" "<"(commandline) ">"; commandline ""'"""),
}


def wait_for(terminal, pattern):
    seen = b""
    while not (match := re.search(pattern, seen)):
        if not select.select([terminal], [], [], 60)[0]:
            sys.exit(f"the shell stopped after {seen!r}")
        seen += os.read(terminal, 4096)
    return match


def main():
    command, setup = SHELLS[sys.argv[1]]
    home = os.path.dirname(os.getcwd())
    child, terminal = pty.fork()
    if child == 0:
        os.execvpe(command[0], command, {"PATH": os.environ["PATH"], "HOME": home, "TERM": "xterm",
                                         "INPUTRC": "/dev/null", "SCRIPTS": sys.argv[2]})
    os.write(terminal, f"{setup}; echo set''tled\n".encode())
    wait_for(terminal, b"settled")
    for line in sys.stdin:
        os.write(terminal, line.rstrip("\n").encode() + b"\t\x14")
        print(wait_for(terminal, rb"<<(.*?)>>")[1].decode().replace("\\", "").strip())
    os.close(terminal)
    os.waitpid(child, 0)


main()
