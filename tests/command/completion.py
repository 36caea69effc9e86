"""Usage: completion.py SHELL [ARGUMENT...] <LINES

Types each line into an interactive shell on a terminal, presses Tab and Enter, and prints the words that the line
then has, each in brackets. The shell first sources the file `setup`, which ends by printing READY. A program
named `words` must print its arguments between WORDS and END.
"""
import os
import pty
import re
import select
import signal
import sys

PATIENCE_SECONDS = 60


def read_until(terminal, pattern):
    seen = b""
    while not (found := re.search(pattern, seen)):
        if not select.select([terminal], [], [], PATIENCE_SECONDS)[0]:
            sys.exit(f"{sys.argv[1]} stopped after printing {seen!r}")
        seen += os.read(terminal, 4096)
    return found


def main():
    lines = sys.stdin.buffer.read().splitlines()
    shell, terminal = pty.fork()
    if shell == 0:
        os.execvp(sys.argv[1], sys.argv[1:])
    os.write(terminal, b"source ./setup\r")
    read_until(terminal, rb"READY")
    for line in lines:
        # Control-A goes to the start of the line. Typing `words` there keeps the command from running.
        os.write(terminal, line + b"\t\x01words \r")
        print(read_until(terminal, rb"WORDS(.*)END")[1].decode(), flush=True)
    os.kill(shell, signal.SIGKILL)
    os.waitpid(shell, 0)


main()
