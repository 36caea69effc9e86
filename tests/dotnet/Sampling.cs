// Programs for sampling.sh.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

static class Sampling
{
    [DllImport("guest")]
    static extern int run_guest(int hasSmallStack, int hasOwnThread);

    static ulong state = 1;

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    static void Early()
    {
        for (int i = 0; i < 1_000_000; i++)
            state = state * 31 + 7;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    static void Late()
    {
        for (int i = 0; i < 1_000_000; i++)
            state = state * 37 + 11;
    }

    // The run began between `launch` and the start of this method. Early runs only in its first second, and Late only after it.
    static void RunInPhases(long launch)
    {
        var clock = Stopwatch.StartNew();
        while (DateTimeOffset.UtcNow.ToUnixTimeMilliseconds() < launch + 400)
            Early();
        while (clock.ElapsedMilliseconds < 1000)
            Thread.Sleep(10);
        for (int i = 0; i < 400; i++)
            Late();
    }

    static void Main(string[] arguments)
    {
        if (arguments[0] == "phases")
            RunInPhases(long.Parse(arguments[1]));
        else
            Console.WriteLine($"{run_guest(0, 0)} {run_guest(0, 1)} {run_guest(1, 0)} {run_guest(1, 1)}");
    }
}
