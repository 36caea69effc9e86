"""Marks, and the command and the rules that are made of them."""
import json

from support import PRICE, PUT, RATE, TOTAL, PageTest, inlay, words_of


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
                         "try --inline Tax:Rate --in Cart:Total --depth 1 "
                         "--noinline Book:Price --in Cart:Total -- COMMAND")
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
            {"callee": "Tax:Rate", "root": "Cart:Total", "depth": 1, "offset": None, "inline": True},
            {"callee": "Sink:Put", "root": "Log:Write", "depth": 1, "offset": None, "inline": False}])

    def test_each_mark_changes_its_call_alone(self):
        leaf = {"name": "A:Leaf()", "offset": 1}
        inner = {"name": "A:Inner()", "offset": 2, "calls": [leaf]}
        calls = [{"name": "A:Outer()", "offset": offset, "calls": [leaf, inner]} for offset in (5, 9)]
        calls += [{"name": "A:Other()", "offset": 3, "calls": [inner]}]
        calls += [{"name": "A:Area()", "offset": 7, "guarded": guarded} for guarded in (True, False)]
        with open("paths.yaml", "w", encoding="utf-8") as script:
            json.dump({"methods": [{"name": "A:Hot()", "calls": calls}]}, script)
        self.open("experiment?marks=v8.v12", "paths.yaml")
        words = words_of(self.copy())[1:-2]
        self.assertEqual(" ".join(words), "--noinline A:Leaf --in A:Hot --via A:Outer@9 --via A:Inner --at * "
                                          "--noinline A:Area --in A:Hot --at guarded")
        inlay("edit", "paths.yaml", "-o", "edited.yaml", *words)
        self.assertEqual(json.loads(inlay("stats", "edited.yaml", "--json"))["failures"], 2)
        self.assertEqual(json.loads(inlay("show", self.download_rules(), "--json"))["rules"], [
            {"callee": "A:Leaf", "root": "A:Hot", "via": ["A:Outer@9", "A:Inner"], "offset": None, "inline": False},
            {"callee": "A:Area", "root": "A:Hot", "guarded": True, "offset": None, "inline": False}])
