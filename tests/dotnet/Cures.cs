// Five calls, whose cures each get another verdict. The cost that it prints depends only on what was inlined,
// which it tells from its own stack. Its arguments name the calls to make hot, and its answer comes from its input.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;

static class Cures
{
    const MethodImplOptions Never = MethodImplOptions.NoInlining;

    [MethodImpl(Never)] static int IfInlined(string name) => new StackFrame(1).GetMethod().Name != name ? 1 : 0;
    [MethodImpl(Never)] static int Work(int x) => 0;

    // The JIT finds these unprofitable by itself.
    static int Gain(int x) => x < 0 ? IfInlined("Gain") + Work(x) + Work(x) + Work(x) + Work(x) : x * x % 7;
    static int Idle(int x) => x < 0 ? IfInlined("Idle") + Work(x) + Work(x) + Work(x) + Work(x) : x * x % 7;
    static int Wrong(int x) => x < 0 ? IfInlined("Wrong") + Work(x) + Work(x) + Work(x) + Work(x) : x * x % 7;
    static int Crash(int x) => x < 0 ? IfInlined("Crash") + Work(x) + Work(x) + Work(x) + Work(x) : x * x % 7;

    // No rule can inline this.
    static int Catches(int x)
    {
        try { return checked(x % 7 * 3); }
        catch (OverflowException) { return 0; }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    static int Main(string[] hot)
    {
        int Rounds(string name) => Array.IndexOf(hot, name) >= 0 ? 100_000_000 : 0;
        int answer = int.Parse(Console.ReadLine()), gain = 0, wrong = 0, crash = 0;
        for (int x = Rounds("Gain"); x >= -1; x--)
            gain = Gain(x);
        for (int x = Rounds("Idle"); x >= -1; x--)
            Idle(x);
        for (int x = Rounds("Wrong"); x >= -1; x--)
            wrong = Wrong(x);
        for (int x = Rounds("Crash"); x >= -1; x--)
            crash = Crash(x);
        for (int x = Rounds("Catches"); x >= -1; x--)
            Catches(x);
        Console.WriteLine($"cost {300 - 100 * gain} answer {answer + wrong}");
        return 3 * crash;
    }
}
