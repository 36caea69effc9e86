"""Prints the shapes for Findings.cs that are too large to write out."""


def each(count, text, joint=" "):
    return joint.join(text.replace("#", str(number)) for number in range(count))


def locals_of(count):
    """Statements that declare that many locals. Each is used twice, or the compiler would drop it."""
    return each(count, "int l# = x + #;") + " x = " + each(count, "(l# & l#)", " ^ ") + ";"


STEP = "if (x != 7) x = Step(x);"
RARE = "kind switch { " + each(24, "# + 1 => seed * (# + 2) / kind + seed % (kind + #),") + " _ => 0 }"
LOOP = "long sum = 0; for (int i = 0; i < 2000; i++) sum += CALL(i); return sum;"

print(f"""using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

static class ManyBlocks
{{
    static int Step(int x) => x * 3 + 1;
    static int Table(int x) {{ {each(1200, STEP)} return x; }} // ManyBlocks
    static int Part(int x) {{ {each(60, STEP)} return x; }}
    static long Slow() => Table(1);
    static long Cured() {{ int x = 1; for (int i = 0; i < 20; i++) x = Part(x); return x; }}
}}

static class ManyStatements
{{
    static long Table(long x) {{ {each(3000, "x = x * 3 + (x >> 5);")} return x; }} // ManyStatements
    static long Part(long x) {{ {each(100, "x = x * 3 + (x >> 5);")} return x; }}
    static long Slow() => Table(1);
    static long Cured() {{ long x = 1; for (int i = 0; i < 30; i++) x = Part(x); return x; }}
}}

static class WideCallee
{{
    static int Wide(int x) {{ if (x < 0) {{ {locals_of(40)} }} return x * x / 7 + x % 13; }}
    [MethodImpl(AggressiveInlining)] static int Half(int x) {{ if (x < 0) {{ {locals_of(20)} }} return x; }}
    [MethodImpl(AggressiveInlining)] static int Split(int x) => Half(Half(x)) * x / 7 + x % 13;
    static long Slow() {{ {LOOP.replace("CALL", "Wide")} }} // WideCallee
    static long Cured() {{ {LOOP.replace("CALL", "Split")} }}
}}

static class WideRoot
{{
    static int Step(int x) => x % 2 == 0 ? x / 2 + (x >> 3) : x * 3 + 1;
    static int seed = 0;
    static long Slow() {{ int x = seed; if (x > 0) {{ {locals_of(1000)} }} {LOOP.replace("CALL", "Step")} }} // WideRoot
    static long Cured() {{ {LOOP.replace("CALL", "Step")} }}
}}

static class WideInlines
{{
    static int Step(int x) => x % 2 == 0 ? x / 2 + (x >> 3) : x * 3 + 1;
    static int seed = 0;
    [MethodImpl(AggressiveInlining)] static int Rare(int x) {{ {locals_of(30)} return x; }}
    static long Slow() {{ if (seed > 0) {{ {each(40, "seed = Rare(seed);")} }} {LOOP.replace("CALL", "Step")} }} // WideInlines
}}

// The budget follows the size of the root, and a force inside an ordinary inline does not escape it.
static class Budget
{{
    static int seed = 0, kind = 0;
    [MethodImpl(AggressiveInlining)] static int Step(int x) => kind == 0 ? x + 1 : {RARE};
    [MethodImpl(AggressiveInlining)] static int Often(int x) => {"Step(" * 16}x{")" * 16}; // Budget
    static int Steps(int x) => Often(x) + 1;
    [MethodImpl(NoInlining)] static int Entry(int x) => Steps(x) + 1;
    static long Slow() {{ {LOOP.replace("CALL", "Entry")} }}
}}

// Each is too large to inline, but its usual path is short.
static class Large
{{
    static long seed = 1, kind = 0;
    static void Remember(Box box) => Box.Last = box;
    public static long PassOn(Box box) {{ Remember(box); return kind == 0 ? box.A : {RARE}; }}
    public static long OfArray(int[] pair) => kind == 0 ? pair[0] + pair[1] : {RARE};
    public static long OfObject(object value) => kind == 0 ? (value is int number ? number : 0) : {RARE};
    public static long OfDelegate(System.Func<int, int> read) => kind == 0 ? read(1) : {RARE};
}}

static class JitHog
{{
    static readonly int[] map = new int[4096];

    [MethodImpl(AggressiveInlining)]
    static int Probe(int at)
    {{
        int sum = 0;
        for (int i = at; i < at + 2; i++) sum += map[i & 4095] > 3 ? map[(i + sum) & 4095] : i;
        return sum;
    }}

    [MethodImpl(AggressiveInlining)] static int Patch(int at) => Probe(at) + Probe(at + 1) + Probe(at + 2);
    static long Slow() {{ int at = 0; {each(48, "at += Patch(at);")} return at; }} // JitHog
}}""")
