// Allocates on threads that end and on one that does not, and says how much. A call of Make that is inlined
// allocates less. The argument is another way to end, or "vary" for another amount in each run.
using System;
using System.Diagnostics;
using System.IO;
using System.Runtime.CompilerServices;
using System.Threading;

static class Allocates
{
    static object kept;

    static void Fill(int megabytes)
    {
        for (int i = 0; i < megabytes * 1000; i++)
            kept = new byte[1000 - 24];
    }

    // Its own frame shows whether it was inlined.
    static int Make() => new StackFrame(0).GetMethod().Name == nameof(Make) ? 40 : 10;

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static int Megabytes() => Make();

    static void Main(string[] args)
    {
        string mode = args.Length > 0 ? args[0] : "";
        var ending = new Thread(() => Fill(5));
        ending.Start();
        ending.Join();
        var filled = new ManualResetEventSlim();
        new Thread(() => { Fill(5); filled.Set(); Thread.Sleep(Timeout.Infinite); }) { IsBackground = true }.Start();
        filled.Wait();
        Fill(Megabytes());
        if (mode == "vary")
            Fill(File.ReadAllLines("totals").Length);
        File.AppendAllText("totals", GC.GetTotalAllocatedBytes(true) + "\n");
        if (mode == "exit")
            new Thread(() => Environment.Exit(0)).Start();
        if (mode == "kill")
            Process.GetCurrentProcess().Kill();
    }
}
