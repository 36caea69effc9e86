"""Searching the lists, and the labels in them."""
import json

from scripts import call, write_script
from support import PageTest, inlay

NAMES = "tbody td:first-child .name"
GENERIC = "System.Collections.Generic"
STRING = "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char>>"

# Each query must find its name first. The look-alikes come before it in the script.
CALLEES = {
    f"{GENERIC}.Stack`1[System.__Canon]:PushWithResize(System.__Canon):this": [],
    f"{GENERIC}.Stack`1[System.__Canon]:Push(System.__Canon):this":
        ["Stack.Push", "Stack<string>.Push", "stack push", "Stack`1:Push", "Push", "06000007"],
    f"{GENERIC}.HashSet`1[long]:Contains(long):bool:this": ["HashSet<T>.Contains", "HashSet<>.Contains"],
    f"{GENERIC}.HashSet`1[int]:Contains(int):bool:this": ["HashSet<int>.Contains", "HashSet`1[int]:Contains"],
    f"{GENERIC}.Dictionary`2+Enumerator[int,int]:MoveNext():bool:this": ["Dictionary.Enumerator:MoveNext"],
    "System.Text.ValueStringBuilder:get_Length():int:this": [],
    "System.Text.StringBuilder:get_Length():int:this": ["StringBuilder.Length", "StringBuilder:get_L?ng*"],
    "System.Text.StringBuilder:Append(ushort[]):System.Text.StringBuilder:this": ["StringBuilder.Append(char[])"],
    "System.Text.StringBuilder:Append(ushort):System.Text.StringBuilder:this": ["StringBuilder.Append(char value)"],
    "System.Text.StringBuilder:Append(System.String):System.Text.StringBuilder:this":
        ["StringBuilder:Append(string)", "StringBuilder.Append(str"],
    "System.Text.StringBuilder:.ctor():this": ["new StringBuilder", "new StringBuilder()", "StringBuilder:.ctor"],
    "System.Text.StringBuilder:.ctor(int):this": ["new StringBuilder(int)"],
    "System.Math:Max(uint,uint):uint": [],
    "System.Math:Max(int,int):int": ["Math.Max(int, int)", "Math::Max(int,*)"],
    "Shop.Cart+<LoadAsyncWithALongName>d__3:MoveNext():this": ["Cart.LoadAsyncWithALongName", "Shop!*"],
    "Lib.Util:Calc(int):int": [],
    "Util:Calc(int):int": ["=Util:Calc"],
    "std::vector<long, std::allocator<long>>::push_back(long const&)": ["vector::push_back"],
    "std::vector<int, std::allocator<int>>::push_back(int const&)": ["std::vector<int>::push_back"],
    f"{STRING}::size() const": ["std::string", "std::string::size"],
    "shop::Cart::add(int)": [],
    "shop::Cart::add(shop::Item const&)": ["Cart::add(const Item&)", "Cart::add(const Item& item)"],
    "shop::(anonymous namespace)::helper(int)": ["shop::helper", "(anonymous namespace)::helper"],
    "shop::Vec::operator*=(int)": ["operator*="],
    "shop::Vec::operator*(int) const": ["Vec::operator*"],
    "shop::Vec::operator()(int) const": ["Vec::operator()", "operator()(int) const"],
    "shop::Vec::Vec(int)": ["new Vec"],
    "unsigned long twice<unsigned long>(unsigned long)": ["twice<unsigned long>"],
    "int twice<int>(int)": ["twice<int>"],
}

TYPE = """queries => queries.map(query => {
  const box = document.querySelector(".search");
  box.value = query;
  box.dispatchEvent(new Event("input"));
  return [...document.querySelectorAll("tbody td:first-child .name")].map(name => name.title);
})"""


class Search(PageTest):
    def setUp(self):
        super().setUp()
        calls = [call(name, offset) for offset, name in enumerate(CALLEES)]
        calls[1]["token"] = 0x06000007
        calls[14]["attributes"] = {"assembly": "Shop"}
        write_script("names.yaml", [{"name": "App:Main()", "calls": calls}, {"name": "App:PushAll()"}])
        self.open("calls", "names.yaml")

    def found_by(self, queries):
        return dict(zip(queries, self.evaluate(f"({TYPE})(arguments[0])", queries)))

    def test_what_a_programmer_types_finds_the_method_first(self):
        expected = {query: [name] for name, queries in CALLEES.items() for query in queries}
        self.assertEqual({query: names[:1] for query, names in self.found_by(list(expected)).items()}, expected)

    def test_labels_differ_and_each_finds_its_method(self):
        labels = self.texts(NAMES)
        self.assertEqual([names[0] for names in self.found_by(labels).values()], list(CALLEES))
        self.assertLessEqual({"Math:Max(int,int)", "Lib.Util:Calc", "std::vector<…>::push_back(int const&)",
                              "Cart+<LoadAsyncWithALongName>d__3:MoveNext", "StringBuilder:get_Length"}, set(labels))

    def test_finds_all_that_a_pattern_of_the_command_does(self):
        patterns = ["Math:Max Util:Calc", "shop::Vec::*", "Stack<string>:Push", "*:get_*", "Ma?",
                    "vector<int>::push_back", "Cart::add(int) twice<int>",
                    "StringBuilder:Append(ushort)", "=shop::Vec::operator*"]
        for pattern, names in self.found_by(patterns).items():
            [root] = json.loads(inlay("show", "names.yaml", "--callee", pattern, "--json"))["methods"]
            self.assertLessEqual({callee["name"] for callee in root["calls"]}, set(names), pattern)

    def test_no_result_leads_somewhere(self):
        self.found_by(["StrnigBuilder.Lenth"])
        self.click(".suggestions a", "StringBuilder:get_Length")
        self.expect("tr:first-child td:first-child .name", "StringBuilder:get_Length")
        self.click("#tab-methods")
        self.click(".empty a", "The list of calls has 2 matching calls.")
        self.find("#tab-calls[aria-current]")
        self.assertEqual(self.find(".search").get_property("value"), "StringBuilder:get_Length")
        self.visit("methods?q=Push")
        self.expect(NAMES, "App:PushAll")
        self.expect(".caption a", "1 call of that name")
        self.visit("calls?q=Push&outcome=refused")
        self.find(".empty", "Without the filters, it finds 4 calls.")
