"""What the tests of the page share. They run in a folder that holds a copy of tests/data/shop."""
import atexit
import functools
import html
import json
import os
import pathlib
import subprocess
import time
import unittest

from browsers import start_browser
from selenium.webdriver import ActionChains

PATIENCE_SECONDS = 30

# The places of nodes in the page of new.yaml.
TOTAL, PRICE, ROUND, RATE, WRITE, PUT = 1, 2, 3, 5, 6, 13


def inlay(*arguments, status=0):
    result = subprocess.run([os.environ["INLAY"], *arguments], capture_output=True, text=True)
    assert result.returncode == status, result
    return result.stdout


@functools.cache
def page_of(*arguments):
    path = pathlib.Path(f"page{len(os.listdir())}.html").absolute()
    inlay("explore", *arguments, "-o", path)
    return path.as_uri()


@functools.cache
def shared_browser():
    browser = start_browser()
    atexit.register(browser.quit)
    return browser


class PageTest(unittest.TestCase):
    """Every test also fails if the page wrote to the console or fetched anything."""

    maxDiff = None
    visits = 0

    def setUp(self):
        self.browser = shared_browser()

    def tearDown(self):
        self.assertEqual(self.browser.new_complaints(), [])
        self.assertEqual(self.evaluate("performance.getEntriesByType('resource').length"), 0)

    def address(self, fragment, arguments):
        # A new query makes the browser load the page afresh.
        PageTest.visits += 1
        return f"{page_of(*arguments or ['new.yaml'])}?{PageTest.visits}#{fragment}"

    def open(self, fragment="", *arguments):
        self.browser.get(self.address(fragment, arguments))
        self.eventually(lambda: self.evaluate("location.search"), f"?{PageTest.visits}")
        self.find("h1")

    def open_narrow(self, fragment="", *arguments):
        """In a frame, since a window cannot be so narrow."""
        host = pathlib.Path(f"host{PageTest.visits}.html").absolute()
        address = html.escape(self.address(fragment, arguments))
        host.write_text(f'<!DOCTYPE html><iframe width="390" height="650" src="{address}"></iframe>')
        self.browser.get(host.as_uri())
        self.browser.switch_to.frame(0)
        self.find("h1")

    def visit(self, fragment):
        """Follows a link within the page, and waits until the page has seen that."""
        self.browser.execute_async_script("""addEventListener("hashchange", () => arguments[1](), {once: true});
                                             location.hash = arguments[0];""", fragment)

    def reload(self):
        self.evaluate("window.isStale = true")
        self.browser.refresh()
        self.eventually(lambda: self.evaluate("'isStale' in window"), False)
        self.find("h1")

    def mark(self, *marks):
        """Each is a key, a root and a call."""
        for key, root, call in marks:
            self.visit(f"method?root={root}&call={call}")
            self.evaluate("document.querySelector('.tree').focus()")
            self.press(key)
        self.visit("experiment")

    def expect_in_window(self, selector):
        self.eventually(lambda: self.evaluate("""(({top, bottom}) => top > -1 && bottom < innerHeight + 1)(
            document.querySelector(arguments[0]).getBoundingClientRect())""", selector), True)

    def too_wide(self):
        return self.evaluate("""[...document.querySelectorAll("html, .card")]
            .filter(it => it.scrollWidth > it.clientWidth).map(it => it.textContent.slice(0, 40))""")

    def expect_focus(self, selector, text=""):
        self.eventually(lambda: self.evaluate("""document.activeElement.matches(arguments[0]) &&
            document.activeElement.textContent.includes(arguments[1])""", selector, text), True)

    def evaluate(self, expression, *arguments):
        return self.browser.execute_script(f"return {expression}", *arguments)

    def eventually(self, read, expected):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (actual := read()) != expected and time.monotonic() < deadline:
            time.sleep(0.02)
        self.assertEqual(actual, expected)

    def texts(self, selector):
        return self.evaluate("[...document.querySelectorAll(arguments[0])].map(it => it.textContent)", selector)

    def find(self, selector, text=""):
        """The first such element that contains the text."""
        search = "[...document.querySelectorAll(arguments[0])].find(it => it.textContent.includes(arguments[1]))"
        self.eventually(lambda: self.evaluate(f"Boolean({search})", selector, text), True)
        return self.evaluate(search, selector, text)

    def click(self, selector, text=""):
        self.find(selector, text).click()

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def expect(self, selector, *texts):
        self.eventually(lambda: self.texts(selector), list(texts))

    def expect_fragment(self, fragment):
        self.eventually(lambda: self.evaluate("location.hash"), f"#{fragment}")

    def fact(self, term):
        return self.evaluate("arguments[0].nextElementSibling.textContent", self.find(".panel dt", term))

    def copy(self, within=""):
        self.click(f"{within} .command button")
        self.find(f"{within} .command button", "Copied")
        return self.evaluate("navigator.clipboard.readText()")

    def download_rules(self):
        path = pathlib.Path("rules.yaml")
        path.unlink(missing_ok=True)
        self.click("a[download]")
        self.eventually(lambda: path.exists() and path.stat().st_size > 0, True)
        return path.name


def words_of(command):
    """What a real shell passes to inlay."""
    script = "inlay() { printf '%s\\0' \"$@\"; }\n" + command
    return subprocess.run(["sh", "-c", script], check=True, capture_output=True, text=True).stdout.split("\0")[:-1]


def nodes_of(script):
    """The path and the outcome of each root and call, in the order of the page's ids."""
    def walk(node, above):
        path = (*above, (node["name"].split("(")[0], node.get("offset"), node.get("token")))
        yield path, node
        for below in node["calls"]:
            yield from walk(below, path)

    return [it for root in json.loads(inlay("show", script, "--json"))["methods"] for it in walk(root, ())]


def changed_calls(before, after):
    outcomes = {path: node["inline"] for path, node in nodes_of(after) if len(path) > 1}
    return {path for path, node in nodes_of(before) if path in outcomes and outcomes[path] != node["inline"]}


def random_marks(script, chance, may_change):
    """Gives marks for PageTest.mark, and the paths of the calls that those should change."""
    nodes = nodes_of(script)
    roots = {path: number for number, (path, _) in enumerate(nodes) if len(path) == 1}
    calls = [(number, path, node) for number, (path, node) in enumerate(nodes)
             if len(path) > 1 and may_change(path, node)]
    chosen = chance.sample(calls, 6)
    paths = {path for _, path, _ in chosen}
    return ([("v" if node["inline"] else "f", roots[path[:1]], number) for number, path, node in chosen],
            {path for path in paths if not any(path[:depth] in paths for depth in range(len(path)))})
