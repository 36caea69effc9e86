"""Usage: lines.py SCRIPT.xml ROOT-REGEX. Prints matching roots and their calls with the source lines they name."""
import os
import re
import sys
import xml.etree.ElementTree as ElementTree


def place(path, line):
    if not line:
        return "?"
    if not os.path.exists(path):
        return f"{os.path.basename(path)}:{line}"
    with open(path, encoding="utf-8") as source:
        return source.readlines()[int(line) - 1].strip()


def show(node, depth, parent_file):
    name = node.findtext("Name").split("(")[0]
    attributes = {it.get("Name"): it.text for it in node.findall("Attribute")}
    file = attributes.get("file", parent_file) if "first-line" in attributes else None
    if name.startswith("System."):
        assert not file, "the framework has no PDBs"
        return
    print("  " * depth + name, "is", place(file, attributes.get("first-line")))
    if depth:
        print("  " * depth + "  at", place(attributes.get("call-file", parent_file), attributes.get("call-line")))
    for call in node.find("Inlines"):
        show(call, depth + 1, file)


for method in sorted(ElementTree.parse(sys.argv[1]).iter("Method"), key=lambda it: it.findtext("Name")):
    if re.match(sys.argv[2], method.findtext("Name")):
        show(method, 0, None)
