"""Usage: troubleshooting.py PAGE FOLDER

Prints each message that the page quotes in the first column of a table, and that is in no string of the C and C++ files
below the folder. Exits with 1 if there are any. In a message, "..." stands for a part that varies.
"""
import re
import sys
from pathlib import Path

# Comments and character constants are matched so that a quotation mark in them starts no string.
TOKEN = re.compile(r"""/\*.*?\*/|//[^\n]*|'(?:[^'\\]|\\.)+'|((?:"(?:[^"\\]|\\.)*"\s*)+)""", re.DOTALL)
LITERAL = re.compile(r'"((?:[^"\\]|\\.)*)"', re.DOTALL)


def strings(folder):
    """Each string in the sources, with adjacent literals joined as the compiler joins them."""
    for path in folder.rglob("*"):
        if path.suffix in {".c", ".cpp", ".h"}:
            for literals in filter(None, TOKEN.findall(path.read_text(encoding="utf-8"))):
                yield "".join(LITERAL.findall(literals))


def main():
    page, folder = map(Path, sys.argv[1:])
    text = "\n".join(strings(folder))
    messages = re.findall(r"^\| `([^`]+)` \|", page.read_text(encoding="utf-8"), re.MULTILINE)
    if not messages:
        return f"{page} quotes no message"
    missing = [message for message in messages if not re.search(".*".join(map(re.escape, message.split("..."))), text)]
    for message in missing:
        print(f"no such message: {message}")
    return 1 if missing else 0


sys.exit(main())
