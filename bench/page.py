"""Measures the page of inlay explore in Chromium. `tools/dev bench page` runs it."""
import argparse
import os
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

from browsers import Chromium
from scripts import large_method, write_script

# Runs before the page's own script. `drawn` waits until the browser has painted what was changed.
PROBES = """
window.drawn = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
window.usable = new Promise(done => new MutationObserver((changes, observer) => {
  if (!document.querySelector("h1")) return;
  observer.disconnect();
  drawn().then(() => done(performance.now()));
}).observe(document, {childList: true, subtree: true}));
window.timeEach = async steps => {
  const times = [];
  for (const step of steps) {
    await new Promise(done => setTimeout(done, 30));
    const start = performance.now();
    await step();
    await drawn();
    times.push(performance.now() - start);
  }
  return times;
};
window.visit = fragment => new Promise(done => {
  addEventListener("hashchange", done, {once: true});
  location.hash = fragment;
});
"""

# Types words of the script's own names, letter by letter. The first letters match the most.
TYPING = """
await visit(arguments[0]);
const box = document.querySelector(".search");
const names = [...document.querySelectorAll("td:first-child .name b")];
const words = names.slice(0, 5).map(name => name.textContent.slice(0, 8));
const prefixes = words.flatMap(word => [...word].map((letter, i) => word.slice(0, i + 1)));
return timeEach(prefixes.map(prefix => () => {
  box.value = prefix;
  box.dispatchEvent(new Event("input"));
}));
"""

# Names as people type them. The last has no match, so the page must suggest some.
NAMES = """
await visit("calls");
const box = document.querySelector(".search");
const queries = ["HashSet<T>.Contains", "Math.Max(int, int)", "new StringBuilder", "StrnigBuilder.Apend"];
return timeEach(queries.flatMap(query => [...query].map((letter, i) => () => {
  box.value = query.slice(0, i + 1);
  box.dispatchEvent(new Event("input"));
})));
"""

SORTING = """
await visit(arguments[0]);
const ids = [...document.querySelectorAll("button.sort")].flatMap(button => [button.id, button.id]);
return timeEach(ids.map(id => () => document.getElementById(id).click()));
"""

OPENING = "await visit('methods'); return timeEach([() => visit('method?root=0')])"
STEPS = "const [tree, chart] = ['.tree', '.chart'].map(it => document.querySelector(it));" \
        "const press = (target, key) => target.dispatchEvent(new KeyboardEvent('keydown', {key}));" \
        "return timeEach(Array.from({length: 40}, (none, i) => () => { %s; }))"


def write_page(inlay, script, folder):
    page = pathlib.Path(folder, f"{len(os.listdir(folder))}.html")
    subprocess.run([inlay, "explore", script, "-o", page], check=True)
    return page


def load(browser, page):
    browser.get("about:blank")
    browser.get(page.as_uri())
    return browser.execute_script("return usable")


def measure_script(browser, page, rounds):
    """Each measure is its name, its values, their unit and its target."""
    yield "page size", [page.stat().st_size / 1e6], "MB", 10
    yield "usable after", [load(browser, page) for _ in range(rounds)], "ms", 2000
    for view in ("methods", "calls"):
        yield f"a letter in the search of {view}", browser.execute_script(TYPING, view), "ms", 100
        yield f"sorting the {view}", browser.execute_script(SORTING, view), "ms", 100
    yield "a letter of a name from the source", browser.execute_script(NAMES), "ms", 100
    if browser.execute_script("return Boolean(document.getElementById('tab-flame'))"):
        browser.execute_script("return visit('flame')")
        step = "press(chart, ['ArrowDown', 'Enter', 'Escape'][i % 3])"
        yield "a key in the flame graph", browser.execute_script(STEPS % step), "ms", 100


def measure_large_method(browser, page, rounds):
    load(browser, page)
    yield "4,000 calls: open", [browser.execute_script(OPENING)[0] for _ in range(rounds)], "ms", 100
    for name, step in (("scroll", "tree.scrollTop += 900"), ("select", "press(tree, 'ArrowDown')"),
                       ("zoom", "press(chart, i % 2 ? 'Escape' : 'Enter')")):
        yield f"4,000 calls: {name}", browser.execute_script(STEPS % step), "ms", 50


def report(name, values, unit, target):
    median = statistics.median(values)
    print(f"{name:36} {median:9.1f} {max(values):9.1f} {target:9} {unit}{'' if median < target else '  MISSED'}")
    return median < target


def main():
    parser = argparse.ArgumentParser(
        prog="tools/dev bench page",
        description="Measures the page of a script, and that of a generated method with 4,000 calls. "
                    "It exits 1 if a median misses its target.")
    parser.add_argument("script", help="a recording, such as one of the C# compiler")
    parser.add_argument("--rounds", type=int, default=9, help="how often to load and open (default 9)")
    options = parser.parse_args()
    inlay = os.environ["INLAY"]
    with tempfile.TemporaryDirectory() as folder:
        start = time.monotonic()
        page = write_page(inlay, options.script, folder)
        print(f"writing the page took {time.monotonic() - start:.1f} s")
        write_script(f"{folder}/large.yaml", [large_method(100, 39)])
        large = write_page(inlay, f"{folder}/large.yaml", folder)
        with Chromium() as browser:
            browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": PROBES})
            print(f"{'':36} {'median':>9} {'worst':>9} {'target':>9}")
            measures = [*measure_script(browser, page, options.rounds),
                        *measure_large_method(browser, large, options.rounds)]
    results = [report(*measure) for measure in measures]
    return 0 if all(results) else 1


sys.exit(main())
