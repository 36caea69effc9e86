"""The page's commands on a real runtime. dotnet.sh compiles the programs."""
import pathlib
import random

from support import PageTest, changed_calls, inlay, random_marks, words_of


def may_change(path, node):
    return path[0][0].startswith("Marks:") and node["name"].startswith(("Marks:", "Util:", "Lib.")) and (
        node["inline"] or node["reason"] == "unprofitable inline")


class OnDotnet(PageTest):
    def test_the_command_and_the_rules_change_just_the_marked_calls(self):
        program = ("dotnet", "Marks.dll")
        inlay("record", "--repeatable", "-o", "marks.xml", "--", *program)
        self.open("", "marks.xml")
        chance = random.Random(1)
        for _ in range(2):
            marks, expected = random_marks("marks.xml", chance, may_change)
            self.mark(*marks)
            for options in (words_of(self.copy())[1:-2], [self.download_rules()]):
                inlay("replay", "--record", "replayed.xml", *options, "--", *program)
                changed = {path for path in changed_calls("marks.xml", "replayed.xml") if "Marks:" in path[0][0]}
                self.assertEqual(changed, expected)
            self.click("#clear")

    def test_each_process_has_its_own_stacks(self):
        both = "echo 42 | dotnet Cures.dll Gain; echo 42 | dotnet Cures.dll Idle"
        inlay("record", "--sample", "-o", "both.xml", "--", "sh", "-c", both)
        self.open("flame", "both.xml")
        _, first, second = self.evaluate("[...document.querySelectorAll('#parts a')].map(link => link.hash)")
        self.assertEqual(len([text for text in self.texts(".box.outside") if "Cures.dll (" in text]), 2)
        for fragment, own, other in ((first, "Gain", "Idle"), (second, "Idle", "Gain")):
            self.open(fragment[1:].replace("flame", "overview"), "both.xml")
            self.find(".finding h3", f"Cures:{own}")
            self.assertNotIn(f"Cures:{other}", "".join(self.texts(".finding h3")))

    def test_a_finding_has_the_result_of_its_check(self):
        # Only the first run needs samples, so the others are short.
        pathlib.Path("hot").write_text("Gain")
        pathlib.Path("cures").write_text('hot=$(cat hot); : >hot; echo 42 | dotnet Cures.dll $hot')
        inlay("explore", "--check", "--metric", r"cost (\d+)", "--runs", "3", "-o", "checked.html", "--", "sh", "cures")
        self.browser.get(pathlib.Path("checked.html").absolute().as_uri())
        self.find(".finding:has(.verdict.gained)", "Faster: speed +50.0% (95% interval +50.0% to +50.0%).")
        self.assertEqual(words_of(self.copy(".finding:has(.verdict.gained)")),
                         ["replay", "--inline", "Cures:Gain", "--", "sh", "ARGUMENTS"])
