"""Choosing a process or a benchmark's case."""
from scripts import call, facts, time_tree, write_script
from support import PageTest

HOTTEST = ".listing td.main, .listing td.heat"


def write_cases(path, sort_time):
    def case(number, name, method, time):
        tree = time_tree([("method", method)], [(0, 0, 0, time)])
        return {f"case-{number}": name, f"case-{number}.samples": str(time), f"case-{number}.time-tree": tree}

    methods = [{"name": "B:Sum()", "attributes": {"case-1": "yes", "case-1.samples": "300"}},
               {"name": "B:Sort()", "calls": [call("B:Swap()", 1)],
                "attributes": {"case-2": "yes", "case-2.samples": str(sort_time)}},
               {"name": "Harness:Run()"}]
    write_script(path, methods, attributes={**case(1, "B.Sum(N: 10)", "B:Sum()", 300),
                                            **case(2, "B.Sort(N: <&>)", "B:Sort()", sort_time)})


class Parts(PageTest):
    def choose(self, name):
        self.click("#parts summary")
        self.click("#parts a", name)
        self.find("#parts summary", name)

    def test_each_case_is_a_page_of_its_own(self):
        write_cases("cases.yaml", 700)
        self.open("", "cases.yaml")
        self.expect("#parts a", "B.Sum(N: 10)", "B.Sort(N: <&>)")
        self.expect(HOTTEST, "B:Sum", "100.0%")
        self.choose("B.Sort")
        self.expect(HOTTEST, "B:Sort", "100.0%")
        self.mark(("v", 0, 1))
        self.reload()
        self.expect("td.signed .name", "B:Swap")
        self.click("#tab-methods")
        self.choose("B.Sum")
        self.expect("#tabs [aria-current], #tabs .count, td.main", "Methods", "1", "B:Sum")
        self.browser.back()
        self.expect("td.main", "B:Sort")

    def test_a_case_is_compared_with_its_namesake(self):
        write_cases("cases.yaml", 700)
        write_cases("old-cases.yaml", 200)
        self.open("", "cases.yaml", "--diff", "old-cases.yaml")
        self.expect(".remarks li", "CPU time of the whole run: 300 → 300 ms.")
        self.choose("B.Sort")
        self.expect(".remarks li", "CPU time of the whole run: 200 → 700 ms.")

    def test_a_process_has_its_own_time(self):
        tree = time_tree([("thread", "web (1)"), ("thread", "job (2)"), ("method", "W:Serve()"), ("method", "J:Run()"),
                          ("other", "stub")],
                         [(0, 0, 0, 0), (1, 2, 0, 600), (0, 1, 0, 0), (3, 3, 0, 300), (4, 4, 0, 100)])
        methods = [{"name": "W:Serve()", **facts(process="/srv/web (1)", samples=600)},
                   {"name": "J:Run()", **facts(process="/srv/job (2)", samples=300)}]
        write_script("two.yaml", methods, **facts(samples=1000, time_tree=tree))
        self.open("", "two.yaml")
        self.expect("#parts a", "All processes", "web (1)", "job (2)")
        self.expect(HOTTEST, "W:Serve", "60.0%", "J:Run", "30.0%")
        self.choose("job")
        self.expect(HOTTEST, "J:Run", "75.0%")
        self.click("#tab-methods")
        self.expect(HOTTEST, "J:Run", "75.0%")
