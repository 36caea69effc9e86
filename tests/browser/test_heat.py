"""The findings, the flame graph, and the time of inlines, lines and instructions."""
import json
import pathlib

from scripts import call, facts, refusal, time_tree, write_script
from selenium.webdriver import Keys
from support import PageTest, inlay

SOURCE = """static void Main() => Scan();
static long Scan() =>
    Slow() +
    Tiny() + Far();
static long Slow() => n / 3;
static long Tiny() => Far();
"""
MAIN, SCAN, SLOW, TINY, FAR = (f"App:{name}()" for name in ("Main", "Scan", "Slow", "Tiny", "Far"))


def write_run(path, slow, has_shared_code=True):
    """Main calls Scan, which inlines Slow and calls Far through Tiny. Tiny is shared code, or else is called."""
    frames = [("method", MAIN), ("method", SCAN), ("inline", SLOW), ("inline" if has_shared_code else "method", TINY),
              ("shared", "", 1, 4, 3, 6) if has_shared_code else ("other", "unused"),
              ("method", FAR), ("other", "stub")]
    nodes = [(0, 0, 1, 0), (1, 1, 3, 50), (2, 2, 5, slow), (1, 1, 4, 0), (4, 4 if has_shared_code else 3, 0, 200),
             (5, 5, 0, 300), (4, 6, 0, 50), (0, 1, 3, 0), (8, 2, 5, 0)]
    code = f"r,0,8;r,1,9;r,4,8;h,1,{slow}000000,{slow};c,1,tier1,x64,4096,5548f7f9c3;"
    tiny = (call(TINY, 2, **facts(shared_samples=200)) if has_shared_code
            else refusal(TINY, 2, **facts(total_samples=500)))
    inlines = [call(SLOW, 1, **facts(own_samples=slow, total_samples=slow, call_line=3)), tiny]
    scan = facts(samples=slow + 250, own_samples=50, total_samples=slow + 600, hot_size=5, file="App.cs", first_line=2,
                 unreported_samples=300, sampled_targets="100% App:Far")
    calls_scan = refusal(SCAN, 1, **facts(samples=slow + 250, total_samples=slow + 600))
    write_script(path, [{"name": MAIN, "calls": [calls_scan]}, {"name": SCAN, "calls": inlines, **scan}],
                 **facts(samples=slow + 600, time_tree=time_tree(frames, nodes, code)))


class Heat(PageTest):
    def setUp(self):
        super().setUp()
        pathlib.Path("App.cs").write_text(SOURCE)
        write_run("run.yaml", 400)

    def test_the_first_screen_is_that_of_why(self):
        self.open("", "run.yaml")
        self.expect(".kinds .legend > *", "95.0% optimised code", "5.0% call stubs",
                    "1.00 s of CPU time, in 1,000 samples")
        self.expect(".listing tbody tr", "App:SlowinlinedApp.cs:540.0%40.0%", "App:Far30.0%30.0%",
                    "either App:Scan or App:Tiny20.0%", "App:ScanApp.cs:35.0%100.0%")
        self.find(".unreported", "30.0% of the time is in calls that the JIT does not report")
        self.click("td a", "App:Slow")
        self.expect("h1, .panel h2", "App:Scan", "App:Slow")

    def test_the_findings_are_those_of_why(self):
        [finding] = json.loads(inlay("why", "new.yaml", "--json"))["findings"][:1]
        self.open()
        for key in ("title", "evidence", "cure"):
            self.find(".finding", finding[key])
        self.click(".finding a")
        self.expect(".panel .signature", finding["method"])

    def test_a_frame_leads_to_its_method(self):
        self.open("flame", "run.yaml")
        self.expect(".box.named:not(.outside)", "◆The whole run100.0%", "App:Main100.0%", "App:Scan100.0%",
                    "✓App:Slow40.0%", "App:Far30.0%", "?App:Scan or App:Tiny20.0%")
        self.click(".box.inlined")
        self.click("#open")
        self.expect("h1, .panel h2", "App:Scan", "App:Slow")
        self.browser.back()
        self.find(".chart").send_keys(Keys.RIGHT)
        self.find(".frame-details", "The page has no compilation or call of it.")
        self.press(Keys.UP, "o")
        self.expect("h1, .panel h2", "App:Scan", "App:Scan")

    def test_an_inline_has_its_own_time_and_its_code_is_shaded(self):
        self.open("method?root=2", "run.yaml", "--source")
        self.expect(".box", "◆App:Scan5.0% own", "✓App:Slow40.0% own")
        self.expect(".tree .own", "5.0%", "40.0%", " +20.0%?")
        self.expect(".lines .timed", "5.0%45.0%3    Slow() +", "20.0%55.0%4    Tiny() + Far();")
        shades = [float(self.find(".lines .timed", text).value_of_css_property("background-color")[:-1].split()[-1])
                  for text in ("Slow", "Tiny")]
        self.assertLess(*shades)
        self.click(".box", "Slow")
        self.expect(".lines .timed", "40.0%40.0%5static long Slow() => n / 3;")
        self.click("[name=code][value=machine]")
        self.expect(".machine .timed", "40.0%0001idiv rcx")
        self.expect(".machine .origin", "App:Scan (App.cs:3)", "App:Scan (App.cs:3) > App:Slow (App.cs:5)",
                    "App:Scan (App.cs:3)")
        self.click(".machine a")
        self.expect(".panel h2", "App:Scan")

    def test_without_source_there_is_no_text_and_no_machine_code(self):
        self.open("method?root=2", "run.yaml")
        self.expect(".lines .timed", "5.0%45.0%3", "20.0%55.0%4")
        self.expect("[name=code]")

    def test_a_difference_is_coloured_by_the_change_in_time(self):
        write_run("before.yaml", 100, has_shared_code=False)
        self.open("", "run.yaml", "--diff", "before.yaml")
        self.expect(".remarks li", "CPU time of the whole run: 700 → 1000 ms.")
        self.assertIn("500 -> at most 200 ms", inlay("diff", "before.yaml", "run.yaml", "--by", "callee", status=1))
        self.find("td .trend", "500 → at most 200 ms")
        self.click("#tab-flame")
        self.expect(".box.slower",
                    *[f"{name}▲ 700 → 1000 ms" for name in ("◆The whole run", "App:Main", "App:Scan")],
                    "✓App:Slow▲ 100 → 400 ms")
        # Far took as long as before, although its caller's frame is gone.
        self.expect(".box.faster")
        self.find(".box.steady", "App:Far300 → 300 ms")
        self.visit("method?root=2")
        self.find(".box.slower", "App:Slow▲ 100 → 400 ms")

    def test_nothing_sticks_out_of_a_narrow_window(self):
        self.open_narrow("", "run.yaml", "--diff", "run.yaml", "--source")
        for fragment in ("overview", "flame?frame=3", "method?root=2", "method?root=2&code=machine"):
            self.visit(fragment)
            self.assertEqual(self.too_wide(), [], fragment)
