// A program whose metric does not depend on the machine: it prints a cost that is lower when Step has been inlined
// or Rare has not. It tells that from its own stack. Inlining Wrong or Crash makes it misbehave.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;

static class Frames
{
    const MethodImplOptions Never = MethodImplOptions.NoInlining;

    [MethodImpl(Never)] static bool IsInlined(string name) => new StackFrame(1).GetMethod().Name != name;

    // The JIT finds these unprofitable by itself.
    static int Step(int x) => IsInlined("Step") ? 50 : Work(x) + Work(x + 1) + Work(x + 2) + Work(x + 3) + 100;
    static int Idle(int x) => IsInlined("Idle") ? 0 : Work(x) + Work(x + 1) + Work(x + 2) + Work(x + 3);
    static int Wrong(int x) => IsInlined("Wrong") ? 1 : Work(x) + Work(x + 1) + Work(x + 2) + Work(x + 3);
    static int Crash(int x) => IsInlined("Crash") ? 3 : Work(x) + Work(x + 1) + Work(x + 2) + Work(x + 3);

    [MethodImpl(MethodImplOptions.AggressiveInlining)] static int Rare() => IsInlined("Rare") ? 100 : 50;
    static int Tiny(int x) => x;
    [MethodImpl(Never)] static int Work(int x) => 0;

    // With an argument, the time goes to calls of Hot, whose inlining lowers the cost by 100.
    static int Hot(int x) => x < 0 ? (IsInlined("Hot") ? 0 : 100) + Work(x) + Work(x) + Work(x) + Work(x) : x * x % 7 + x % 11;

    [MethodImpl(Never | MethodImplOptions.AggressiveOptimization)]
    static int Spin()
    {
        int last = 0;
        for (int x = 15_000_000; x >= -1; x--)
            last = Hot(x);
        return last;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    static int Main(string[] arguments)
    {
        int x = Tiny(arguments.Length);
        Console.WriteLine($"cost {Step(x) + Rare() + Idle(x) + (x > 0 ? Spin() : 0)} answer {42 + Wrong(x)}");
        return Crash(x);
    }
}
