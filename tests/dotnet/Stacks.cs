// Work whose stacks are known. Each case runs for a fixed CPU time, so that a busy machine gives as many samples.
using System;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

// Each stage is a chain of dependent multiplications, so its time follows its number of rounds.
static class Split
{
    [MethodImpl(AggressiveInlining)]
    static long Heavy(long x) { for (int i = 0; i < 120; i++) { x *= 0x1E3779B97F4A7C15; x ^= x >> 29; } return x; }
    [MethodImpl(AggressiveInlining)]
    static long Middle(long x) { for (int i = 0; i < 60; i++) { x *= 0x3F58476D1CE4E5B9; x ^= x >> 31; } return Light(x); }
    [MethodImpl(AggressiveInlining)]
    static long Light(long x) { for (int i = 0; i < 20; i++) { x *= 0x14D049BB133111EB; x ^= x >> 27; } return x; }
    [MethodImpl(NoInlining)] public static long Run(long x) => Middle(Heavy(x + 1));
}

// Neither inline has a statement of its own, but only one of them divides.
static class Hidden
{
    static long Slow(long x, int i) => x / (i | 1) + i * 1234567891L; // slow
    static long Fast(long x) => x ^ 5;
    [MethodImpl(NoInlining)] public static long Run(long x) { for (int i = 0; i < 400; i++) x = Fast(Slow(x, i)); return x; }
}

// Both inlines divide, so nothing tells them apart.
static class Twins
{
    static long Left(long x, long y) => x / y;
    static long Right(long x, long y) => x % y;
    [MethodImpl(NoInlining)]
    public static long Run(long x) { for (long i = 1; i < 400; i++) x = Right(Left(long.MaxValue - x, i), i); return x; }
}

// The division follows the inline's last statement, and the map has no entry for it.
static class Trap
{
    static long count;
    [MethodImpl(NoInlining)] static long Fetch(long x) => x;
    [MethodImpl(AggressiveInlining)] static long Counted(long x) { count++; return x; }
    [MethodImpl(NoInlining)]
    public static long Run(long x) { for (long i = 1; i < 400; i++) x = (long.MaxValue - Fetch(x)) / Counted(i); return x; }
}

// Only the loop has a frame, and much of the time is in prologs and epilogs.
static class Frameless
{
    [MethodImpl(NoInlining)] static long Leaf(long x) => x * x + 1;
    [MethodImpl(NoInlining)] static long Inner(long x) => Leaf(x) + x;
    [MethodImpl(NoInlining)] static long Outer(long x) => Inner(x) + 1;
    [MethodImpl(NoInlining)] public static long Run(long x) { for (int i = 0; i < 400; i++) x = Outer(x); return x; }
}

static class Slowly
{
    [MethodImpl(NoInlining)] public static long Divide(long x) => ((x * x + 3) % (x | 1001) * x + 5) % (x | 1003) % (x | 1009);
}

// The JIT makes no tail call from a method that is marked NoInlining, so this one has a handler instead.
static class Tail
{
    static long Jump(long x)
    {
        if (x == -7) try { x = checked(x * x); } catch (OverflowException) { }
        return Slowly.Divide(x & 0xffff);
    }
    [MethodImpl(NoInlining)] public static long Run(long x) { for (int i = 0; i < 400; i++) x = Jump(x) + i; return x; }
}

static class Handler
{
    static long kept;
    [MethodImpl(NoInlining)]
    public static long Run(long x)
    {
        try { throw new InvalidOperationException(); }
        catch (InvalidOperationException) { for (int i = 0; i < 10_000; i++) kept = Slowly.Divide(kept + i); }
        return x + kept;
    }
}

static class Recursion
{
    [MethodImpl(NoInlining)] static long Down(long x, int depth) => depth == 0 ? Hidden.Run(x) + 1 : Down(x, depth - 1) + 1;
    [MethodImpl(NoInlining)] public static long Run(long x) => Down(x, 3) + 1;
}

interface IMeter { long Read(long x); }
sealed class Gauge : IMeter { public long Read(long x) => x ^ 5; }
sealed class Box { public long A, B; }

// Without a profile, the JIT guesses no target.
static class Indirect
{
    static IMeter meter = new Gauge();
    static Func<long, long> rule = Tax;
    static Box kept;
    static long Tax(long x) => x + 3;

    [MethodImpl(NoInlining | AggressiveOptimization)]
    public static long ByInterface(long x) { for (int i = 0; i < 400; i++) x = meter.Read(x); return x; }
    [MethodImpl(NoInlining | AggressiveOptimization)]
    public static long ByDelegate(long x) { for (int i = 0; i < 400; i++) x = rule(x); return x; }
    [MethodImpl(NoInlining | AggressiveOptimization)]
    public static unsafe long ByPointer(long x)
    {
        for (int i = 0; i < 400; i++)
            x = pointer(x & 0xffff); // pointer
        return x;
    }
    static unsafe delegate*<long, long> pointer = &Slowly.Divide;
    [MethodImpl(NoInlining)]
    public static long Allocate(long x) { for (int i = 0; i < 400; i++) kept = new Box { A = x, B = i }; return kept.A; } // new
}

static class Pages
{
    // The kernel provides each page when it is first written to.
    [MethodImpl(NoInlining | AggressiveOptimization)]
    public static unsafe long Touch(long x)
    {
        const int Size = 40 << 20;
        byte* fresh = (byte*)NativeMemory.Alloc(Size);
        for (int i = 0; i < Size / 100; i += 4096) fresh[i] = 1;
        NativeMemory.Free(fresh);
        return x;
    }
}

static class Stacks
{
    [DllImport("libc")] static extern long clock();
    const long Slice = 250_000;

    [MethodImpl(NoInlining | NoOptimization)]
    static void Work(Func<long, long> work, long microseconds = Slice)
    {
        for (long end = clock() + microseconds, x = 1; clock() < end;)
            for (int i = 0; i < 100; i++) x = work(x);
    }

    // One long call, so that on-stack replacement optimises it.
    static long Replaced(long x)
    {
        for (long i = 0, end = clock() + Slice; i % 65536 != 0 || clock() < end; i++) x = Slowly.Divide(x + i);
        return x;
    }

    // These have the same size and shape, and each is collected before the next is made.
    [MethodImpl(NoInlining)]
    static void RunDynamic(string name, Func<long, long> callee)
    {
        var method = new DynamicMethod(name, typeof(long), new[] { typeof(long) }, typeof(Stacks).Module, true);
        ILGenerator il = method.GetILGenerator();
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Call, callee.Method);
        il.Emit(OpCodes.Ldc_I8, 1L);
        il.Emit(OpCodes.Add);
        il.Emit(OpCodes.Ret);
        Work(method.CreateDelegate<Func<long, long>>(), Slice / 2);
    }

    static void Collect()
    {
        for (int i = 0; i < 4; i++) { GC.Collect(); GC.WaitForPendingFinalizers(); }
    }

    static void Main()
    {
        Func<long, long>[] cases = { Split.Run, Hidden.Run, Twins.Run, Trap.Run, Frameless.Run, Tail.Run, Recursion.Run,
                                     Indirect.ByInterface, Indirect.ByDelegate, Indirect.ByPointer, Indirect.Allocate };
        for (int round = 0; round < 4; round++)
        {
            foreach (var work in cases) for (int i = 0; i < 50; i++) work(i);
            Tiering.Settle();
        }
        foreach (var work in cases) Work(work, work == cases[0] ? 4 * Slice : Slice);
        Work(Handler.Run);
        Work(Pages.Touch);
        Replaced(1);
        RunDynamic("First", Hidden.Run);
        Collect();
        RunDynamic("Second", Twins.Run);
    }
}
