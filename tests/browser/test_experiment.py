"""Marks, and the command and the rules that are made of them."""
import json

from support import PRICE, PUT, RATE, TOTAL, WRITE, PageTest, inlay, words_of


class Experiment(PageTest):
    def test_marks_become_a_command_and_outlast_back_and_a_reload(self):
        self.open(f"method?root={TOTAL}&call={RATE}")
        self.click("button", "Force")
        self.click(".tree .row", "Book:Price")
        self.click("button", "Veto")
        self.browser.back()
        self.expect(".panel [aria-pressed=true]", "Force")
        self.click("#tab-experiment")
        self.expect_fragment(f"experiment?marks=f{RATE}.v{PRICE}")
        self.browser.refresh()
        self.assertEqual(" ".join(words_of(self.copy())),
                         "try --inline Shop.Tax:Rate --in Shop.Cart:Total --at 20 "
                         "--noinline Shop.Book:Price --in Shop.Cart:Total --at 10 -- COMMAND")
        self.click("[name=scope][value=everywhere]")
        self.find("[name=scope][value=everywhere]:focus")
        self.assertEqual(" ".join(words_of(self.copy())),
                         "try --inline Shop.Tax:Rate --noinline Shop.Book:Price -- COMMAND")
        self.click("button.remove")
        self.expect("tbody td:first-child .name", "Book:Price")
        self.click("#clear")
        self.find(".empty", "No call is marked")
        self.expect_fragment("experiment?scope=everywhere")

    def test_the_rules_are_a_script_that_leaves_the_rest_to_the_compiler(self):
        self.open(f"experiment?marks=f{RATE}.v{PUT}")
        script = json.loads(inlay("show", self.download_rules(), "--json"))
        self.assertEqual(script["unlisted_methods"], "jit")
        self.assertEqual(script["rules"], [
            {"callee": "Shop.Tax:Rate", "root": "Shop.Cart:Total", "offset": 20, "inline": True},
            {"callee": "Util.Sink:Put", "root": "Util.Log:Write", "offset": None, "inline": False}])

    def test_one_offset_does_not_narrow_a_mark_that_has_none(self):
        self.open(f"experiment?marks=f{PUT}.f{WRITE}")
        inlay("edit", "new.yaml", "-o", "edited.yaml", *words_of(self.copy())[1:-2])
        changes = json.loads(inlay("diff", "new.yaml", "edited.yaml", "--json", status=1))
        self.assertEqual(changes["totals"]["gained"], 2)
        self.assertEqual(words_of(self.copy())[-6:-2], ["--inline", "Util.Sink:Put", "--in", "Util.Log:Write"])
