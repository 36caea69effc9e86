"""The overview, and the lists of methods, calls and changes."""
import json

from scripts import call, facts, large_method, refusal, write_script
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select
from support import PageTest, inlay

NAMES = "tbody td:first-child .name"


class Overview(PageTest):
    def test_opens_on_the_ranking_of_why(self):
        why = json.loads(inlay("why", "new.yaml", "--json"))["calls"]
        self.open()
        self.expect(".refusal .what .name", "Tax:Rate", "Log:Write", "Sink:Put")
        self.expect(".refusal .figure", *[f"{100 * call['share']:.1f}%" for call in why])
        self.click(".refusal .figure")
        self.find(".refusal[open] dd", why[0]["cure"])
        self.assertEqual(self.copy(".refusal"), why[0]["command"])
        self.click(".refusal[open] .site")
        self.expect(".panel h2", "Tax:Rate")

    def test_each_figure_leads_to_what_it_counts(self):
        self.open()
        self.expect(".tile strong", "5", "5", "4")
        self.expect("a.reason > span:first-child", "unprofitable inline", "target not direct", "too many il bytes",
                    "below ALWAYS_INLINE size", "profitable inline")
        figures = self.evaluate("""[...document.querySelectorAll("a.tile, a.reason, a.sites, .counts:has(thead) a")]
                                       .map(link => [link.hash, Number(link.textContent.match(/\\d+/))])""")
        self.assertEqual(len(figures), 15)
        for fragment, count in figures:
            self.evaluate("location.hash = arguments[0]", fragment)
            self.eventually(lambda: (self.evaluate("location.hash"), len(self.texts(NAMES))), (fragment, count))
            self.browser.back()
            self.find(".refusal")
        self.click(".kinds a[href$=unoptimised]", "5.0%")
        self.expect("tbody td.main", "Cart:Totaltier0")

    def test_says_when_there_are_no_samples_and_when_it_is_filtered(self):
        self.open("", "old.yaml", "--method", "Cart:Clear")
        self.find(".intro", "no CPU samples")
        self.find(".intro", "--method 'Cart:Clear'")
        self.expect(".tile strong", "1", "2", "1")

    def test_a_filter_does_not_change_what_a_method_inlined(self):
        self.open("method?root=0", "new.yaml", "--failed")
        self.find(".figures", "2 inlined3 not inlined")
        self.find("header.method", "This page has only what passes --failed")

    def test_a_reason_counts_the_calls_whose_refusal_was_cached(self):
        reason = "cannot get method info"
        cached = refusal("A:F()", 2, "noinline per IL/cached result", **facts(first_reason=reason, first_root="A:G()"))
        write_script("cached.yaml", [{"name": "A:G()", "calls": [refusal("A:F()", 1, reason)]},
                                     {"name": "A:H()", "calls": [cached]}])
        self.open("", "cached.yaml")
        self.expect("a.reason", f"{reason}2")
        self.click("a.reason")
        self.expect("td.caller .name", "A:G", "A:H")
        self.visit(f"methods?reason={reason}")
        self.expect(NAMES, "A:G", "A:H")

    def test_names_the_target_that_a_guess_missed(self):
        guess = call("Cheap:Read()", 1, call("Cheap:Inner()", 1), guarded=True,
                     **facts(missed_target="Heavy:Read()", missed_samples=600))
        write_script("miss.yaml", [{"name": "A:Drain()", "calls": [guess, call("A:After()", 2)]}],
                     **facts(samples=1000))
        self.open("", "miss.yaml")
        self.expect(".refusal .what .name", "Heavy:Read")
        self.expect(".tile strong", "1", "3", "0")
        self.click(".refusal a.where")
        self.expect(".tree .call", "◆A:Drain", "✓Cheap:Read", "✓Cheap:Inner", "↷Heavy:Read", "✓A:After")
        self.expect(".panel h2, .because h3, .verdicts", "Heavy:Read", "target not direct (another class was guessed)")
        self.visit("calls?q=Heavy.Read")
        self.expect("tbody .hot", "60.0%")

    def test_an_empty_script_has_every_view(self):
        write_script("empty.yaml", [])
        self.open("", "empty.yaml")
        for tab in ("Methods", "Calls", "Experiment", "Overview"):
            self.click("#tabs a", tab)
            self.expect("#tabs [aria-current]", tab)
            self.find(".empty")


class Methods(PageTest):
    def test_search_as_you_type(self):
        self.open()
        self.press("/")
        self.find(".search:focus")
        self.press("sHoP ")
        self.expect(NAMES, "Tax:Rate", "Cart:Total", "Cart:Total", "Cart:Clear")
        self.press("cle")
        self.expect(NAMES, "Cart:Clear")
        self.expect_fragment("methods?q=sHoP+cle")
        self.press("x")
        self.find(".empty", "There are no such methods.")

    def test_sorting(self):
        self.open("methods")
        for heading, first, second in (("Code bytes", "Cart:Clear", "Tax:Rate"),
                                       ("Inlined", "Cart:Clear", "Cart:Total"),
                                       ("Not inlined", "Cart:Total", "Log:Write"), ("Heat", "Tax:Rate", "Cart:Total")):
            self.find("button.sort", heading).send_keys(Keys.ENTER)
            self.expect("[aria-sort] button:focus", heading)
            self.assertEqual(self.texts(NAMES)[:2], [first, second])

    def test_every_column_of_both_lists_sorts_both_ways(self):
        def number(text):
            return float(text.rstrip("%") or 0)

        for view, count in (("methods", 6), ("calls", 3)):
            self.open(view)
            self.assertEqual(len(self.texts("th button")), len(self.texts("th")))
            for column in range(1, count + 1):
                is_number = "number" in self.find(f"th:nth-child({column})").get_attribute("class")
                cell = f"td:nth-child({column})"
                directions = set()
                for _ in range(2):
                    self.click(f"th:nth-child({column}) button")
                    direction = self.find(f"th:nth-child({column})").get_attribute("aria-sort")
                    values = [number(it) if is_number else it for it in self.texts(f"{cell} .name") or self.texts(cell)]
                    self.assertEqual(values, sorted(values, reverse=direction == "descending"))
                    directions.add(direction)
                self.assertEqual(directions, {"ascending", "descending"})

    def test_arrow_keys_in_a_menu_are_one_step(self):
        self.open("methods")
        self.evaluate("document.querySelector('[name=reason]').focus()")
        self.press(Keys.DOWN, Keys.DOWN, Keys.DOWN)
        self.eventually(lambda: self.find("[name=reason]").get_property("selectedIndex"), 3)
        self.browser.back()
        self.expect_fragment("methods")

    def test_filters_and_back(self):
        self.open("methods")
        for menu, value, name in (("assembly", "Util", "Log:Write"), ("tier", "tier0", "Cart:Total"),
                                  ("reason", "too many il bytes", "Cart:Total")):
            Select(self.find(f"select[name={menu}]")).select_by_value(value)
            self.expect(NAMES, name)
            self.browser.back()
            self.expect(".more", "5 methods")
            self.assertEqual(self.find(f"select[name={menu}]").get_property("value"), "")


class Calls(PageTest):
    def test_search_finds_a_callee_that_was_never_compiled(self):
        self.open("calls?q=round")
        self.expect("td.caller .name", "Cart:Total", "Cart:Clear", "Cart:Clear")

    def test_a_long_list_grows_and_back_returns_to_its_place(self):
        write_script("long.yaml", [large_method(10, 9)])
        self.open("calls", "long.yaml")
        self.expect(".more span", "50 of 100 calls")
        self.click("button", "Show more")
        self.expect(".more", "100 calls")
        self.expect_focus("tr:nth-child(51) a")
        self.expect_fragment("calls?rows=250")
        self.click("tbody tr:last-child a")
        self.expect(".panel h2", "Large:Leaf8")
        self.click("button", "Veto")
        self.browser.back()
        self.expect(".more", "100 calls")
        self.assertGreater(self.evaluate("scrollY"), 3000)
        self.expect_focus("tr:last-child a")
        self.reload()
        self.assertGreater(self.evaluate("scrollY"), 3000)


class Changes(PageTest):
    def open_diff(self, fragment="", *options):
        self.open(fragment, "new.yaml", "--diff", "old.yaml", *options)

    def test_summary_by_callee(self):
        self.open_diff()
        self.expect(".tile strong", "1", "2", "2 of 2", "−30")
        self.expect(".halves > :first-child tbody tr",
                    "Tax:Rateits IL went from 40 to 290 bytesprofitable inline → too many il bytes0−1",
                    "Log:Writeunprofitable inline → profitable inline+10")
        self.click("td a", "Log:Write")
        self.expect("td.caller .name", "Cart:Clear")
        self.browser.back()
        self.click(".tile", "Inlines lost")
        self.expect(NAMES, "Tax:Rate", "Tax:Table")

    def test_gained_and_lost_are_in_one_tree(self):
        self.open_diff()
        self.click("td a", "Cart:Total")
        self.expect(".tree .call", "◆Cart:Total", "−Tax:Rate", "−Tax:Table")
        self.expect(".box.lost", "−Tax:Rate", "−Table")
        self.click(".tree .row", "Tax:Rate")
        self.assertEqual([self.fact("Before"), self.fact("Now")], ["profitable inline", "too many il bytes"])
        self.click("[name=show][value=all]")
        self.find(".tree .call", "✓Book:Price")
        self.click("#tab-changes")
        self.click("td a", "Cart:Clear")
        self.expect(".tree .call", "◆Cart:Clear", "+Log:Write")

    def test_a_method_that_one_script_lacks_is_no_gain_or_loss(self):
        self.open_diff("", "--all-tiers")
        self.expect(".halves > :nth-child(2) .name", "Cart:Total", "Cart:Clear")
        self.find(".halves > :nth-child(3) tr", "Cart:Removedtier1only in the old script1")
        self.click("td a", "Cart:Removed")
        self.click(".tree .row", "Money:Round")
        self.find(".panel a", "Inlined at 3 of 3 sites; 1 site only in the old script")
        self.assertEqual(self.fact("Now"), "the script lacks this compilation")

    def test_lists_the_methods_that_were_not_compared(self):
        write_script("short.yaml", [{"name": "A:M()", "variant": "tier0"}, {"name": "A:N()", "variant": "tier1"}])
        write_script("tiered.yaml", [{"name": "A:M()", "variant": "tier1", "calls": [call("A:F()", 1)]},
                                     {"name": "A:N()", "variant": "tier1"}])
        self.open("", "tiered.yaml", "--diff", "short.yaml")
        self.expect(".remarks li", "1 method of tiered.yaml not compared: the other run did not reach the same tier.")
        self.expect("tbody tr", "A:Mtier11")

    def test_the_other_views_count_only_the_new_script(self):
        self.open_diff("overview", "--all-tiers")
        self.expect(".tile strong", "5", "5", "4")
        self.click("#tab-methods")
        self.expect(".more", "5 methods")
        self.click("#tab-changes")
        self.click("td a", "Cart:Removed")
        self.find(".tiers", "only in the old script")
