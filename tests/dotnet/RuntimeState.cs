// The argument says whether the probes are compiled before or after the runtime has reached some state: one of its
// helpers has tiered up, and some classes are initialised. Or it is a library, which is loading meanwhile.
using System;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

class Unit { public virtual int Size() => 1; }
sealed class Dozen : Unit { public override int Size() => 12; }

static class Limits
{
    public static readonly int Most = int.Parse("30");
    public static readonly Unit Step = new Dozen();
}

// Like the framework's ProcessorIdCache, which SharedArrayPool's Rent and Return inline.
static class PerThread
{
    public static readonly int Step = int.Parse("1");
    [ThreadStatic] public static int Count;
}

static class Precise
{
    static Precise() => Console.WriteLine("initialised");
    public static int Twice(int number) => 2 * number;
}

static class RuntimeState
{
    static readonly object[] names = { "first", "second" };

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static ref object ProbeHelper(object[] array, int index) => ref array[index & 1];

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static int ProbeStatics(int number) => Limits.Most + Limits.Step.Size() + Precise.Twice(number);

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static int ProbeThread(bool counts) => counts ? PerThread.Count++ : PerThread.Step;

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization)]
    static ref object Element(object[] array, int index) => ref array[index & 1];

    static void ReachState()
    {
        for (int round = 0; round < 4; round++)
        {
            for (int i = 0; i < 200; i++) Element(names, Precise.Twice(Limits.Most * PerThread.Step));
            Tiering.Settle();
        }
    }

    static void ProbeWhileLoading(string library)
    {
        // The first use of each of these needs the loader's lock itself.
        File.WriteAllText("started", File.Exists("entered").ToString());
        Thread.Sleep(1);

        new Thread(() => NativeLibrary.Load(library)).Start();
        while (!File.Exists("entered")) Thread.Sleep(1);
        ProbeHelper(names, 0);
        File.WriteAllText("done", "");
    }

    static void Main(string[] args)
    {
        if (args[0] == "after") ReachState();
        else if (args[0] != "before") ProbeWhileLoading(args[0]);
        ProbeThread(true);
        Console.WriteLine($"{ProbeHelper(names, 0)} {ProbeStatics(0)}");
        ReachState();
        Console.WriteLine($"{ProbeHelper(names, 1)} {ProbeStatics(1)}");
    }
}
