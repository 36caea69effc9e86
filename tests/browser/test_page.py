"""What holds in every view: users' text stays text, and the page suits its window."""
import json
import pathlib

from scripts import write_script
from selenium.webdriver import Keys
from support import PRICE, RATE, TOTAL, PageTest, inlay, words_of

MARKUP = """</script><img src=x onerror="console.error(1)"><!-- &amp; 'q' "d" $HOME `id` \\ é😀"""
VIEWS = ("changes", "overview", "methods", "calls", "method?root=0&call=4", "experiment")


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
        self.open("", "<b>.yaml", "--source")
        self.mark(("f", 0, 1), ("f", 0, 2))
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
        root = {"name": "main", "attributes": {"assembly": "main.cpp", "callee-id": "1"}, "calls": [call]}
        write_script("llvm.yaml", [root], attributes={"host": "llvm", "id-scheme": "llvm-2"})
        self.open(fragment, "llvm.yaml")

    def test_has_no_terms_of_dotnet(self):
        self.open_llvm("")
        self.mark(("f", 0, 1))
        for fragment in ("overview", "methods", "calls", "method?root=0", "method?root=0&call=1", "experiment"):
            self.visit(fragment)
            self.assertNotRegex(self.texts("main")[0], r"IL |[Tt]ier|[Aa]ssembl|Code bytes|inlay explore")

    def test_long_template_arguments_are_only_in_the_signature(self):
        self.open_llvm("method?root=0&call=1")
        self.expect(".panel h2", "std::vector<…>::operator<<int>")
        self.expect(".signature", f"{self.CALLEE}(int)")

    def test_the_overview_gives_the_ranking_of_why(self):
        self.open_llvm("")
        self.find("main", "then the calls in the deepest loops")
        self.assertNotRegex(self.texts("main")[0], "commonest|number of sites")

    def test_an_experiment_tries_a_build(self):
        self.open_llvm("")
        self.mark(("f", 0, 1))
        self.assertEqual(words_of(self.copy()), ["try", "--inline", "vector::operator<<int>", "--in", "main",
                                              "--depth", "1", "--host", "llvm", "--", "COMMAND"])
        self.assertIn("attributes: {host: llvm}\n", pathlib.Path(self.download_rules()).read_text())

    def test_a_mark_on_a_nested_inline_names_the_function_that_decided_it(self):
        def function(name, *calls):
            return {"name": f"{name}()", "calls": list(calls)}

        write_script("nested.yaml", [function("mid", function("cold") | {"offset": 1}),
                                     function("top", function("mid") | {"offset": 1})],
                     attributes={"host": "llvm", "id-scheme": "llvm-2"})
        self.open("", "nested.yaml")
        self.mark(("v", 2, 4))
        self.assertEqual(words_of(self.copy())[:5], ["try", "--noinline", "cold", "--in", "mid"])


class Window(PageTest):
    def is_dark(self):
        return self.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/g).every(part => part < 64)")

    def test_light_and_dark(self):
        self.open()
        self.assertFalse(self.is_dark())
        self.click("#theme")
        self.reload()
        self.assertTrue(self.is_dark())
        self.click("#theme")
        self.reload()
        self.assertFalse(self.is_dark())

    def test_follows_the_theme_of_the_system(self):
        self.open_narrow()
        self.browser.switch_to.default_content()
        self.browser.prefer_dark(True)
        self.addCleanup(self.browser.prefer_dark, False)
        self.browser.switch_to.frame(0)
        self.eventually(self.is_dark, True)

    def test_the_focus_goes_to_the_next_mark_when_one_is_removed(self):
        self.open()
        self.mark(("f", TOTAL, RATE), ("v", TOTAL, PRICE))
        self.find("button.remove").send_keys(Keys.ENTER)
        self.expect("td.signed .name", "Book:Price")
        self.expect_focus("button.remove")

    def test_a_method_has_a_whole_line_in_a_narrow_window(self):
        self.open_narrow("methods")
        self.assertGreater(self.find("td.main").size["width"], 300)

    def test_nothing_sticks_out_of_a_narrow_window(self):
        self.open_narrow("", "new.yaml", "--diff", "old.yaml", "--source")
        self.mark(("f", 0, 4))
        for fragment in VIEWS:
            self.visit(fragment)
            self.assertEqual(self.too_wide(), [], fragment)
