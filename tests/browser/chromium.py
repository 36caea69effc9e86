"""Starts Debian's Chromium, for the tests of the page and for its benchmark."""
import json
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service


def start_chromium():
    options = webdriver.ChromeOptions()
    # Its sandbox cannot start as root or in a container. It opens only our own page, and can resolve no host.
    for argument in ("--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--window-size=1400,900",
                     "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def write_script(path, methods, **members):
    """JSON is YAML too."""
    with open(path, "w", encoding="utf-8") as file:
        json.dump({**members, "methods": methods}, file, ensure_ascii=False)


def large_method(branches, leaves):
    """A method with branches * (leaves + 1) calls, in which every third leaf was not inlined."""
    def leaf(number):
        outcome = {"inline": False, "reason": "too many il bytes"} if number % 3 == 0 else {"calls": []}
        return {"name": f"Large:Leaf{number}()", "offset": number, "il-size": 10 + number % 7, **outcome}

    def branch(number):
        return {"name": f"Large:Branch{number}()", "offset": number, "calls": [leaf(i) for i in range(leaves)]}

    return {"name": "Large:Root()", "calls": [branch(i) for i in range(branches)]}
