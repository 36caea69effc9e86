"""A method's chart and tree, and the panel of a call."""
import json

from scripts import call, large_method, write_script
from selenium.webdriver import ActionChains, Keys
from support import PRICE, RATE, ROUND, TOTAL, PageTest, inlay

ROWS = ".tree .name"
ALL_ROWS = ("Cart:Total", "Book:Price", "Money:Round", "Log:Write", "Tax:Rate", "Log:Write")


class Chart(PageTest):
    def expect_widths(self, *percents):
        self.eventually(lambda: self.evaluate("""[...document.querySelectorAll(".box")]
            .map(box => Math.round(100 * box.offsetWidth / box.parentNode.offsetWidth))"""), list(percents))

    def test_width_by_il_size_or_heat(self):
        self.open(f"method?root={TOTAL}")
        self.expect_widths(100, 10, 2, 2, 72, 2)
        self.click("[name=width][value=heat]")
        self.expect(".box", "◆Cart:Total", "✕Tax:Rate", "✕Log:Write")
        self.browser.back()
        self.find("[value=il]:checked")
        self.expect_widths(100, 10, 2, 2, 72, 2)

    def test_outcome_is_never_colour_alone(self):
        self.open(f"method?root={TOTAL}&width=calls")
        self.expect(".box i", "◆", "✓", "✓", "✕", "✕", "✕")
        self.assertIn("gradient", self.find(".box.refused").value_of_css_property("background-image"))
        self.assertEqual(self.find(".box.inlined").value_of_css_property("background-image"), "none")

    def test_zoom_and_back(self):
        self.open(f"method?root={TOTAL}")
        ActionChains(self.browser).double_click(self.find(".box", "Price")).perform()
        self.expect_widths(100, 100, 25, 25)
        self.expect_fragment(f"method?root={TOTAL}&call={PRICE}&zoom={PRICE}")
        self.click(".box", "Round")
        self.click("#zoom-in")
        self.expect_widths(100, 100, 100)
        self.browser.back()
        self.expect_widths(100, 100, 25, 25)
        self.click("#zoom-reset")
        self.expect_widths(100, 10, 2, 2, 72, 2)
        self.expect_focus(".chart")

    def test_the_keys_stay_among_the_boxes_of_a_zoom(self):
        self.open(f"method?root={TOTAL}&call={PRICE}&zoom={PRICE}")
        self.find(".chart").send_keys(Keys.RIGHT, "v")
        self.expect(".box.marked.selected", "✓Book:Price")
        self.click(".tree .row", "Tax:Rate")
        self.expect(".box.selected", "✕Tax:Rate")

    def test_a_group_zooms_once_for_a_double_click_and_the_keys_enter_it(self):
        write_script("wide.yaml", [large_method(1000, 0)])
        self.open("method?root=0", "wide.yaml")
        count = int(self.find(".box.group").text.split()[1])
        ActionChains(self.browser).double_click(self.find(".box.group")).perform()
        self.expect_fragment(f"method?root=0&zoom=1-{count}")
        self.click("#zoom-reset")
        self.press(Keys.DOWN, Keys.RIGHT)
        self.find(".box.selected:not(.group)")
        self.expect(".panel h2", "Large:Branch1")

    def test_keyboard(self):
        self.open(f"method?root={TOTAL}")
        self.find(".chart").send_keys(Keys.DOWN, Keys.RIGHT)
        self.expect(".panel h2", "Tax:Rate")
        self.press(Keys.LEFT, Keys.ENTER)
        self.expect_widths(100, 100, 25, 25)
        self.press(Keys.ESCAPE, Keys.UP)
        self.expect_widths(100, 10, 2, 2, 72, 2)
        self.expect(".panel h2", "Cart:Total")


class Tree(PageTest):
    def test_folding_and_filtering(self):
        self.open(f"method?root={TOTAL}")
        self.expect(ROWS, *ALL_ROWS)
        self.click(f"#row-{PRICE} .fold")
        self.expect(ROWS, "Cart:Total", "Book:Price", "Tax:Rate", "Log:Write")
        self.click("#unfold")
        self.expect(ROWS, *ALL_ROWS)
        self.click("[name=show][value=refused]")
        self.expect(ROWS, "Cart:Total", "Book:Price", "Log:Write", "Tax:Rate", "Log:Write")
        self.click("#fold")
        self.expect(ROWS, "Cart:Total", "Book:Price", "Tax:Rate", "Log:Write")

    def test_keyboard(self):
        self.open(f"method?root={TOTAL}")
        self.press(Keys.DOWN, Keys.LEFT, Keys.DOWN)
        self.expect("[aria-selected=true] .name", "Tax:Rate")
        self.press(Keys.UP, Keys.RIGHT, Keys.RIGHT, "v")
        self.expect(".tree .mark", "veto")
        self.find(f"#row-{ROUND}[aria-selected=true] .mark")

    def test_folding_selects_a_row_that_stays(self):
        self.open(f"method?root={TOTAL}&call={ROUND}")
        self.click("#fold")
        self.expect("[aria-selected=true] .name, .panel h2", "Book:Price", "Book:Price")

    def test_the_window_follows_the_selection(self):
        deep = call("A:Leaf()", 1)
        for level in range(20):
            deep = call(f"A:Level{level}()", 1, deep)
        write_script("tall.yaml", [{"name": "A:Root()", "calls": [deep, *large_method(30, 0)["calls"]]}])
        self.open("method?root=0", "tall.yaml")
        self.press(Keys.END)
        self.expect_in_window("#row-51[aria-selected=true]")
        self.find(".chart").send_keys(*[Keys.UP] + [Keys.DOWN] * 21)
        self.expect(".panel h2", "A:Leaf")
        self.expect_in_window(".box.selected")

        self.open_narrow("method?root=0&call=14", "tall.yaml")
        lefts = [self.find(f"#row-{row} .sign").rect["x"] for row in (13, 14, 15)]
        self.assertTrue(lefts[0] + 3 < lefts[1] < lefts[2] - 3, lefts)
        self.expect("#row-14 .level", "14")
        self.evaluate("scrollTo(0, 0)")
        self.evaluate("document.querySelector('#row-13').click()")
        self.expect_in_window(".panel h2")

    def test_other_tiers_are_a_click_away(self):
        self.open(f"method?root={TOTAL}")
        self.click(".tiers a", "tier0")
        self.find(".empty", "was not optimised")
        self.click(".tiers a", "tier1")
        self.expect(ROWS, *ALL_ROWS)

    def test_thousands_of_calls_make_few_elements_and_all_can_be_reached(self):
        write_script("large.yaml", [large_method(1000, 3)])
        self.open("method?root=0", "large.yaml")
        self.assertLess(len(self.texts("main *")), 1000)
        self.click(".box.group")
        self.click(".box.group")
        self.click(".box.refused:not(.group)")
        self.expect(".panel h2", "Large:Leaf0")
        self.find(".tree").send_keys(Keys.END)
        self.find("#row-4000[aria-selected=true]", "Leaf2")

    def test_a_refusal_thinner_than_a_pixel_still_shows(self):
        calls = [{"name": "A:Thin()", "offset": 1, "il-size": 1, "inline": False},
                 {"name": "A:Wide()", "offset": 2, "il-size": 9000, "calls": []}]
        write_script("thin.yaml", [{"name": "A:Root()", "calls": calls}])
        self.open("method?root=0", "thin.yaml")
        self.assertEqual(self.find(".box.refused").get_property("clientWidth"), 1)

    def test_a_link_that_names_nothing(self):
        self.open(f"method?root={TOTAL}&call=8&zoom=9-x&width=constructor&show=changed&marks=f0.x.v99")
        self.expect(ROWS, *ALL_ROWS)
        self.expect("#tab-experiment", "Experiment")
        self.evaluate("location.hash = 'method?root=length'")
        self.expect(".empty", "This page has no such method.")


class Panel(PageTest):
    def test_reason_sizes_and_source(self):
        [explained] = json.loads(inlay("explain", "too many il bytes", "--json"))["reasons"]
        self.open(f"method?root={TOTAL}&call={RATE}", "new.yaml", "--source")
        self.expect(".because h3", "too many il bytes")
        self.find(".because", explained["meaning"])
        self.find(".because", explained["cure"])
        self.assertEqual([self.fact("IL size"), self.fact("Heat")], ["290 bytes", "50.0% of the run, 500 samples"])
        self.expect(".source mark", "10        sum += item.Price() + Tax.Rate(item);\n")
        self.expect(".source i", *map(str, range(6, 15)))
        self.click(".panel a.tag", "tier1")
        self.expect("h1", "Tax:Rate")

    def test_guess_and_no_source_unless_asked(self):
        self.open(f"method?root={TOTAL}&call={PRICE}")
        self.assertIn("87%", self.fact("Guess"))
        self.find(".panel h3", "Shop.cs:10")
        self.expect(".source")

    def test_other_sites(self):
        self.open(f"method?root={TOTAL}")
        self.click(".tree .row", "Log:Write")
        self.expect(".panel .site", "✕Cart:Totaltier1Shop.cs:1110.0%", "✓Cart:Cleartier1offset 1")
        self.click(".panel a", "Inlined at 1 of 3 sites")
        self.expect("td.caller .name", "Cart:Total", "Cart:Total", "Cart:Clear")
