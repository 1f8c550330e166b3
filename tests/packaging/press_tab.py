"""press_tab.py SHELL TEXT: types TEXT, a tab and an @ into an interactive shell, and prints the line's words."""
import os
import pty
import signal
import sys
from pathlib import Path

GO_TO_START = "\x01"


def main(shell: str, text: str) -> None:
    child, terminal = pty.fork()
    if child == 0:
        os.execvp(shell, [shell, "-i"])
    signal.alarm(60)
    # Line editors turn bracketed paste on once they are ready for keys.
    shown = b""
    while b"\x1b[?2004h" not in shown:
        shown += os.read(terminal, 4096)
    os.write(terminal, f"{text}\t@{GO_TO_START}exec printf '%s\\n' >words \r".encode())
    try:
        while os.read(terminal, 4096):
            pass
    except OSError:  # Linux's way of saying that the shell has ended.
        pass
    os.waitpid(child, 0)
    print(Path("words").read_text(), end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
