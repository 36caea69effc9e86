// Prints whether Total was inlined. A call that cannot be resolved makes the runtime throw through the module.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;

static class Steering
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Caller() => new StackFrame(1).GetMethod().Name;

    static string Total() => Caller() + ".";

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int UsesMissing() => Missing.Value();

    static void Main()
    {
        Console.WriteLine(Total());
        try { UsesMissing(); }
        catch (System.IO.FileNotFoundException) { Console.WriteLine("caught"); }
    }
}
