// Probe calls one of the runtime's helpers. The argument says whether it is compiled before that tiers up, or after.
using System;
using System.Runtime.CompilerServices;

static class Helpers
{
    static readonly object[] names = { "first", "second" };

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static ref object Probe(object[] array, int index) => ref array[index & 1];

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization)]
    static ref object Element(object[] array, int index) => ref array[index & 1];

    static void TierUpTheHelper()
    {
        for (int round = 0; round < 4; round++)
        {
            for (int i = 0; i < 200; i++) Element(names, i);
            Tiering.Settle();
        }
    }

    static void Main(string[] args)
    {
        if (args[0] == "after") TierUpTheHelper();
        Console.WriteLine(Probe(names, 0));
        TierUpTheHelper();
        Console.WriteLine(Probe(names, 1));
    }
}
