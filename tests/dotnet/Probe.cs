// Prints whether a call is inlined. It first runs its arguments as a shell command, before it compiles that call.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;

static class Probe
{
    [MethodImpl(MethodImplOptions.NoInlining)] static bool IsInlined() => new StackFrame(1).GetMethod().Name != "Callee";
    [MethodImpl(MethodImplOptions.AggressiveInlining)] static string Callee() => IsInlined() ? "inlined" : "vetoed";
    [MethodImpl(MethodImplOptions.NoInlining)] static void Print() => Console.WriteLine(Callee());

    static void Main(string[] command)
    {
        if (command.Length > 0)
        {
            Process.Start("sh", new[] { "-c", command[0] }).WaitForExit();
        }
        Print();
    }
}
