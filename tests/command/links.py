"""Usage: links.py TOP

Prints each dead link or anchor in the Markdown of the source tree at TOP, each mention of a page that does not exist
in its other files, and each page that the README does not list. Exits with 1 if there are any.
"""
import re
import sys
from collections import Counter
from pathlib import Path

FOLDERS = ["bench", "docs", "examples", "include", "lib", "tests", "tools"]
SOURCE_ENDINGS = {".awk", ".c", ".cpp", ".cs", ".css", ".h", ".html", ".inc", ".jq", ".js", ".py", ".S", ".sh"}

CODE_BLOCK = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"(`+).+?\1")
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)
LINK = re.compile(r"\]\(([^)\s]+)\)")
# A page is mentioned by its path from the top, or by its name alone.
MENTION = re.compile(r"(?:\bdocs/[\w/-]+|(?<![\w/.$-])[\w-]+)\.md\b(?:#[\w-]+)?")


def read(path):
    return path.read_text(encoding="utf-8", errors="replace")


def without_blocks(text):
    """Blanks the code blocks, and keeps the line numbers."""
    return CODE_BLOCK.sub(lambda block: "\n" * block[0].count("\n"), text)


def anchors(page):
    """The anchors that GitHub gives to the page's headings."""
    seen = Counter()
    for heading in HEADING.findall(without_blocks(read(page))):
        anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def find(pattern, text):
    for number, line in enumerate(text.split("\n"), 1):
        for target in pattern.findall(line):
            yield number, target


def links(page):
    text = CODE_SPAN.sub("", without_blocks(read(page)))
    return [(number, target) for number, target in find(LINK, text) if "://" not in target]


def leads_somewhere(path, anchor):
    return path.exists() and (not anchor or (path.suffix == ".md" and anchor in anchors(path)))


def dead_links(page):
    for number, target in links(page):
        name, _, anchor = target.partition("#")
        if not leads_somewhere(page.parent / name if name else page, anchor):
            yield number, f"dead link to {target}"


def dead_mentions(source, top, pages):
    for number, target in find(MENTION, read(source)):
        name, _, anchor = target.partition("#")
        candidates = [top / name] if "/" in name else [page for page in pages if page.name == name]
        if not any(leads_somewhere(page, anchor) for page in candidates):
            yield number, f"dead reference to {target}"


def faults(top):
    readme = top / "README.md"
    files = sorted(path for folder in FOLDERS for path in (top / folder).rglob("*") if path.is_file())
    pages = [readme] + [path for path in files if path.suffix == ".md"]
    sources = [top / "Makefile.am", top / "configure.ac"]
    sources += [path for path in files if path.suffix in SOURCE_ENDINGS or path.parent == top / "tools"]

    for page in pages:
        yield from ((page, *fault) for fault in dead_links(page))
    for source in sources:
        yield from ((source, *fault) for fault in dead_mentions(source, top, pages))
    listed = {top / target for _, target in links(readme)}
    for page in pages:
        if top / "docs" in page.parents and page not in listed:
            yield page, 1, "the README does not list this page"


def main():
    top = Path(sys.argv[1])
    found = list(faults(top))
    for path, number, message in found:
        print(f"{path.relative_to(top)}:{number}: {message}")
    return 1 if found else 0


sys.exit(main())
