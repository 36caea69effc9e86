"""Marks, and the command and the rules that are made of them."""
import json
import pathlib
import random

from scripts import call, refusal, write_script
from support import PRICE, PUT, RATE, ROUND, TOTAL, PageTest, changed_calls, inlay, random_marks, words_of

MARKED = "tbody td:first-child .name"
LOG_WRITE = 12


class Experiment(PageTest):
    def test_marks_become_a_command_and_outlast_back_and_a_reload(self):
        self.open(f"method?root={TOTAL}&call={RATE}")
        self.click("button", "Force")
        self.click(".tree .row", "Book:Price")
        self.click("button", "Veto")
        self.browser.back()
        self.expect(".panel [aria-pressed=true]", "Force")
        self.click("#tab-experiment")
        self.find("h1", "Experiment")
        self.reload()
        self.assertEqual(" ".join(words_of(self.copy())),
                         "try --inline Tax:Rate --in Cart:Total --depth 1 "
                         "--noinline Book:Price --in Cart:Total -- COMMAND")
        self.click("[name=scope][value=everywhere]")
        self.find("[name=scope][value=everywhere]:focus")
        self.assertEqual(" ".join(words_of(self.copy())),
                         "try --inline Shop.Tax:Rate --noinline Shop.Book:Price -- COMMAND")
        self.click("button.remove")
        self.expect(MARKED, "Book:Price")
        self.click("#clear")
        self.find(".empty", "No call is marked")
        self.expect_fragment("experiment?scope=everywhere")

    def test_the_rules_are_a_script_that_leaves_the_rest_to_the_compiler(self):
        self.open()
        self.mark(("f", TOTAL, RATE), ("v", LOG_WRITE, PUT))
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
        self.open("", "paths.yaml")
        self.mark(("v", 0, 8), ("v", 0, 12))
        words = words_of(self.copy())[1:-2]
        self.assertEqual(" ".join(words), "--noinline A:Leaf --in A:Hot --via A:Outer@9 --via A:Inner --at * "
                                          "--noinline A:Area --in A:Hot --at guarded")
        inlay("edit", "paths.yaml", "-o", "edited.yaml", *words)
        self.assertEqual(json.loads(inlay("stats", "edited.yaml", "--json"))["failures"], 2)
        self.assertEqual(json.loads(inlay("show", self.download_rules(), "--json"))["rules"], [
            {"callee": "A:Leaf", "root": "A:Hot", "via": ["A:Outer@9", "A:Inner"], "offset": None, "inline": False},
            {"callee": "A:Area", "root": "A:Hot", "guarded": True, "offset": None, "inline": False}])

    def test_random_marks_on_namesakes_change_just_those_calls(self):
        names = ["Util:Calc(int)", "Lib.Util:Calc(int)", "size(int)", "shop::Vec::size() const",
                 "shop::Vec::operator*(int) const", "shop::Vec::operator*=(int)", "shop::Vec::operator+(int)"]
        chance = random.Random(1)

        def calls(depth):
            return [call(chance.choice(names), offset, *calls(depth - 1)) if chance.random() < 0.7
                    else refusal(chance.choice(names), offset) for offset in range(3 if depth else 0)]

        write_script("namesakes.yaml", [{"name": name, "calls": calls(3)} for name in ("A:Hot()", "B.A:Hot()")])
        self.open("", "namesakes.yaml")
        for _ in range(3):
            marks, expected = random_marks("namesakes.yaml", chance, lambda path, node: True)
            self.mark(*marks)
            inlay("edit", "namesakes.yaml", "-o", "edited.yaml", *words_of(self.copy())[1:-2])
            self.assertEqual(changed_calls("namesakes.yaml", "edited.yaml"), expected)
            self.click("#clear")

    def test_says_when_a_mark_has_no_effect_or_rests_on_a_guess(self):
        guess = "It rests on the guess of Book:Price, and does nothing in a run that guesses otherwise."
        self.open()
        self.mark(("v", TOTAL, ROUND), ("v", TOTAL, PRICE))
        self.expect(".caution", "No effect here: it is inside Book:Price, which is vetoed.", guess, guess)
        self.assertNotIn("Round", self.copy())
        self.click("td a", "Money:Round")
        self.find(".panel .caution", "which is vetoed")
        self.open()
        self.mark(("v", 7, 9), ("f", 7, 10))
        self.expect(".caution", "It was inlined anyway.")
        self.click("[name=scope][value=method]")
        self.find(".caution", "No effect: the later force of Money:Round overrides it.")

    def test_the_command_and_the_rules_keep_the_mode_of_the_recording(self):
        write_script("mode.yaml", [{"name": "A:F()", "calls": [call("A:G()", 1)]}],
                     attributes={"dotnet-mode": "repeatable"})
        self.open("", "mode.yaml")
        self.mark(("v", 0, 1))
        self.assertEqual(words_of(self.copy())[-3:], ["--repeatable", "--", "COMMAND"])
        with open(self.download_rules(), encoding="utf-8") as rules:
            self.assertIn("attributes: {dotnet-mode: repeatable}\n", rules)


class Links(PageTest):
    def test_a_pasted_link_brings_its_marks(self):
        self.open()
        self.mark(("f", TOTAL, RATE))
        fragment = self.evaluate("location.hash")
        self.open()
        self.mark(("v", TOTAL, PRICE))
        self.browser.get(self.browser.current_url.split("#")[0] + fragment)
        self.expect(MARKED, "Book:Price", "Tax:Rate")

    def test_every_link_has_the_marks_and_the_scope(self):
        self.open()
        self.mark(("f", TOTAL, RATE))
        self.click("[name=scope][value=everywhere]")
        self.click("td a", "Tax:Rate")
        self.click(".tree .row", "Book:Price")
        self.press("v")
        self.find("#tabs .count", "2")
        fragments = self.evaluate("[...document.querySelectorAll('a')].map(link => link.hash)")
        self.assertEqual(len({fragment[fragment.index("marks="):] for fragment in fragments}), 1)
        self.open(self.find("#tab-experiment").get_property("hash")[1:])
        self.expect(MARKED, "Tax:Rate", "Book:Price")
        self.find("[name=scope][value=everywhere]:checked")

    def test_marks_and_the_selection_stay_with_their_calls_when_the_page_is_written_again(self):
        def write(*methods):
            write_script("edited.yaml", methods)
            inlay("explore", "edited.yaml", "-o", "edited.html")

        write({"name": "A:Hot()", "il-size": 9,
               "calls": [call("A:Only()", 1), call("A:Twice()", 2), call("A:Twice()", 3)]})
        self.browser.get(pathlib.Path("edited.html").absolute().as_uri())
        self.find("h1")
        self.mark(("v", 0, 1), ("v", 0, 3))
        self.click("td a", "A:Only")
        self.find(".panel h2", "A:Only")
        write({"name": "A:New()", "calls": [call("A:Only()", 1)]},
              {"name": "A:Hot()", "il-size": 10,
               "calls": [call("A:Added()", 1), call("A:Only()", 2), call("A:Twice()", 3), call("A:Twice()", 4)]})
        self.reload()
        self.expect("h1, .panel h2", "A:Hot", "A:Only")
        self.click("#tab-experiment")
        self.expect("tbody .name", "A:Only", "A:Hot")
        self.find(".stray", "Left out: 1 mark")
