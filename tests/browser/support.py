"""What the tests of the page share. They run in a folder that holds a copy of tests/data/shop."""
import atexit
import functools
import os
import pathlib
import subprocess
import time
import unittest

from chromium import start_chromium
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
    browser = start_chromium()
    atexit.register(browser.quit)
    clipboard = ["clipboardReadWrite", "clipboardSanitizedWrite"]
    browser.execute_cdp_cmd("Browser.grantPermissions", {"permissions": clipboard})
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": os.getcwd()})
    return browser


class PageTest(unittest.TestCase):
    """Every test also fails if the page wrote to the console or fetched anything."""

    maxDiff = None
    visits = 0

    def setUp(self):
        self.browser = shared_browser()

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual(self.evaluate("performance.getEntriesByType('resource').length"), 0)

    def open(self, fragment="", *arguments):
        # A new query makes the browser load the page afresh.
        PageTest.visits += 1
        self.browser.get(f"{page_of(*arguments or ['new.yaml'])}?{PageTest.visits}#{fragment}")
        self.find("h1")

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

    def copy(self):
        self.click(".command button")
        self.find(".command button", "Copied")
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
