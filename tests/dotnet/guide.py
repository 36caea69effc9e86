"""Usage: guide.py [--whole] PAGE...

Runs the commands in the pages' console blocks, and fails unless each prints the lines that the page shows, in that order.
Numbers and line breaks may differ, and a line "..." stands for lines that were left out.

With --whole it does all that a reader would: it also runs each line of the sh blocks, writes a csharp block to Program.cs,
and requires every command to succeed.
"""
import os
import re
import subprocess
import sys
from pathlib import Path


def outline(text):
    """The text on one line, with every figure as 0, and the noun after a number in the singular."""
    text = re.sub(r"[-+]?\b\d+(\.\d+)?(%|x\b| [num]s\b|\b)", "0", " ".join(text.split()))
    return re.sub(r"\b(0 \w+)s\b", r"\1", text)


def check(page, command, lines, must_succeed):
    result = subprocess.run(command, shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if must_succeed and result.returncode:
        sys.exit(f"{page}: '{command}' exited with {result.returncode}:\n{result.stdout}")
    rest = outline(result.stdout)
    for line in filter(None, map(outline, lines)):
        _, found, rest = rest.partition(line)
        if not found:
            sys.exit(f"{page}: '{command}' did not print a line like '{line}', but:\n{result.stdout}")
    print(command)


def follow(page, text, is_whole):
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if language == "console":
            for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                # A wrapped sentence may part a number from its noun.
                command, *lines = re.sub(r"(?<=\d)\n {12}(?=[a-z])", " ", example).splitlines()
                check(page, command, [line for line in lines if line != "..."], is_whole)
        elif is_whole and language == "csharp":
            Path("Program.cs").write_text(block, encoding="utf-8")
        elif is_whole and language == "sh":
            for command in block.splitlines():
                if command.startswith("cd "):
                    os.chdir(command.removeprefix("cd "))
                else:
                    check(page, command, [], True)


for name in sys.argv[1:]:
    if name != "--whole":
        follow(name, Path(name).read_text(encoding="utf-8"), "--whole" in sys.argv)
