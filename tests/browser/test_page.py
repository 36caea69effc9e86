"""What holds in every view: users' text stays text, and the page suits its window."""
import json
import pathlib

from chromium import write_script
from support import RATE, TOTAL, PageTest, inlay, words_of

MARKUP = """</script><img src=x onerror="console.error(1)"><!-- &amp; 'q' "d" $HOME `id` \\ é😀"""
VIEWS = ("changes", "overview", "methods", "calls", f"method?root={TOTAL}&call={RATE}", "experiment")


class UsersText(PageTest):
    def setUp(self):
        super().setUp()
        self.file = MARKUP.replace("/", "").replace("\\", "")
        pathlib.Path(self.file).write_text(f"\t{MARKUP}\n")
        self.callee = """B</script><b>'q'"d"$HOME`id`;\\é😀 x:Call"""
        call = {"name": f"{self.callee}()", "offset": 1, "inline": False, "reason": MARKUP,
                "attributes": {"call-line": "1", "targets": MARKUP, "likelihood": MARKUP}}
        attributes = {"assembly": MARKUP, "process": MARKUP, "file": self.file, "first-line": "1"}
        unprintable = {"name": "C:Bell\\x07\\xff()", "offset": 2, "inline": False}
        write_script("<b>.yaml", [{"name": "A<i>':Root()", "attributes": attributes, "calls": [call, unprintable]}])

    def test_markup_stays_text(self):
        self.open("", "<b>.yaml", "--source")
        self.expect("#subject", "<b>.yaml")
        for fragment, selector in (("overview", "a.reason"), ("methods", "td"), ("calls", "td .note"),
                                   ("method?root=0&call=1", ".because h3"), ("method?root=0", ".source mark")):
            self.evaluate("location.hash = arguments[0]", fragment)
            self.find(selector, MARKUP)
            self.expect("img, body script, .name i, b b")
        self.find(".tree .name", self.callee)
        self.find(".tree .name", "Bell\\x07\\xff")
        self.find(".panel h3", self.file)

    def test_awkward_names_survive_the_shell_and_the_rules(self):
        self.open("experiment?marks=f1.f2", "<b>.yaml", "--source")
        words = words_of(self.copy())
        self.assertEqual(words[:5], ["try", "--inline", "=" + self.callee, "--in", "A<i>':Root"])
        inlay("edit", "<b>.yaml", "-o", "edited.yaml", *words[1:-2])
        self.assertEqual(json.loads(inlay("stats", "edited.yaml", "--json"))["inlines"], 2)
        rules = json.loads(inlay("show", self.download_rules(), "--json"))["rules"]
        self.assertEqual([rule["callee"] for rule in rules], [words[2], words[8]])


class OtherHost(PageTest):
    CALLEE = "std::vector<Point, std::allocator<Point>>::operator<<int>"

    def open_llvm(self, fragment):
        call = {"name": f"{self.CALLEE}(int)", "offset": 1, "inline": False, "reason": "too costly"}
        write_script("llvm.yaml", [{"name": "main", "attributes": {"assembly": "main.cpp"}, "calls": [call]}],
                     attributes={"host": "llvm", "id-scheme": "llvm-1"})
        self.open(fragment, "llvm.yaml")

    def test_has_no_terms_of_dotnet(self):
        for fragment in ("overview", "methods", "calls", "method?root=0", "method?root=0&call=1", "experiment?marks=f1"):
            self.open_llvm(fragment)
            self.assertNotRegex(self.texts("main")[0], r"IL |[Tt]ier|[Aa]ssembl|Code bytes|inlay (try|explore)")

    def test_long_template_arguments_are_only_in_the_signature(self):
        self.open_llvm("method?root=0&call=1")
        self.expect(".panel h2", "std::vector<…>::operator<<int>")
        self.expect(".signature", f"{self.CALLEE}(int)")

    def test_an_experiment_is_a_replay(self):
        self.open_llvm("experiment?marks=f1")
        self.assertEqual(words_of(self.copy()), ["replay", "--inline", "vector::operator<<int>", "--in", "main",
                                                 "--depth", "1", "--host", "llvm", "--", "COMMAND"])


class Window(PageTest):
    def emulate(self, command, settings, undo, undone):
        self.browser.execute_cdp_cmd(f"Emulation.{command}", settings)
        self.addCleanup(self.browser.execute_cdp_cmd, f"Emulation.{undo}", undone)

    def is_dark(self):
        return self.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/g).every(part => part < 64)")

    def test_light_and_dark(self):
        self.open()
        self.assertFalse(self.is_dark())
        dark = {"features": [{"name": "prefers-color-scheme", "value": "dark"}]}
        self.emulate("setEmulatedMedia", dark, "setEmulatedMedia", {"features": []})
        self.eventually(self.is_dark, True)
        self.click("#theme")
        self.assertFalse(self.is_dark())

    def make_narrow(self):
        narrow = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.emulate("setDeviceMetricsOverride", narrow, "clearDeviceMetricsOverride", {})

    def test_a_method_has_a_whole_line_in_a_narrow_window(self):
        self.make_narrow()
        self.open("methods")
        self.assertGreater(self.find("td.main").size["width"], 300)

    def test_nothing_sticks_out_of_a_narrow_window(self):
        self.make_narrow()
        self.open(f"?marks=f{RATE}", "new.yaml", "--diff", "old.yaml", "--source")
        for fragment in VIEWS:
            self.evaluate("location.hash = arguments[0]", fragment)
            self.eventually(lambda: "marks" in self.evaluate("location.hash"), True)
            too_wide = self.evaluate("""[...document.querySelectorAll("html, .card")]
                .filter(it => it.scrollWidth > it.clientWidth).map(it => it.textContent.slice(0, 40))""")
            self.assertEqual(too_wide, [], fragment)
