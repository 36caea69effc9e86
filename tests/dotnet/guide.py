"""Usage: guide.py PAGE...

Runs the commands in the pages' console blocks, and fails unless each prints the lines that the page shows, in that order.
Numbers and line breaks may differ, and a line "..." stands for lines that were left out.
"""
import re
import subprocess
import sys
from pathlib import Path


def examples(page):
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, *lines = example.splitlines()
            yield command, [line for line in lines if line != "..."]


def outline(text):
    """The text on one line, with every number as 0, and the noun after a number in the singular."""
    text = re.sub(r"\b\d+\b", "0", " ".join(text.split()))
    return re.sub(r"\b(0 \w+)s\b", r"\1", text)


def check(page, command, lines):
    output = subprocess.run(command, shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
    rest = outline(output)
    for line in filter(None, map(outline, lines)):
        _, found, rest = rest.partition(line)
        if not found:
            sys.exit(f"{page}: '{command}' did not print a line like '{line}', but:\n{output}")
    print(command)


for name in sys.argv[1:]:
    for example in examples(Path(name)):
        check(name, *example)
