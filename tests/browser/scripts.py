"""Scripts for the tests of the page and for its benchmark."""
import json
from urllib.parse import quote


def write_script(path, methods, **members):
    """JSON is YAML too."""
    with open(path, "w", encoding="utf-8") as file:
        json.dump({**members, "methods": methods}, file, ensure_ascii=False)


def large_method(branches, leaves):
    """A method with branches * (leaves + 1) calls, in which every third leaf was not inlined."""
    def leaf(number):
        outcome = {"inline": False, "reason": "too many il bytes"} if number % 3 == 0 else {"calls": []}
        return {"name": f"Large:Leaf{number}()", "offset": number, "il-size": 10 + number % 7, **outcome}

    def branch(number):
        return {"name": f"Large:Branch{number}()", "offset": number, "calls": [leaf(i) for i in range(leaves)]}

    return {"name": "Large:Root()", "calls": [branch(i) for i in range(branches)]}


def call(name, offset, *calls, **members):
    return {"name": name, "offset": offset, "calls": list(calls), **members}


def refusal(name, offset, reason="unprofitable inline", **members):
    return {"name": name, "offset": offset, "inline": False, "reason": reason, **members}


def facts(**values):
    """As the member `attributes`."""
    return {"attributes": {key.replace("_", "-"): str(value) for key, value in values.items()}}


def time_tree(frames, nodes, code=""):
    """A frame is (role, name), and then for a shared one its candidates' numbers and lines. A node is
    (parent, frame, line, milliseconds), and a millisecond is one sample."""
    def frame(role, name, *candidates):
        kind = {"other": "stubs", "thread": "unexplained"}.get(role, "optimised")
        source = "App,App.cs" if role in ("method", "inline") else ","
        return ",".join(["f", role, kind, quote(name), source, "", *map(str, candidates)]) + ";"

    def node(number, parent, frame_number, line, time):
        return f"n,{number - parent},{frame_number},{line}" + (f",{time}000000,{time};" if time else ";")

    return "".join(["1,run;", *(frame(*it) for it in frames), *(node(i + 1, *it) for i, it in enumerate(nodes)),
                    code, "end"])
