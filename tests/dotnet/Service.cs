// Compiles generated methods for as long as it is asked to, as a service with compiled queries does. After each
// round it prints the size of inlay's files, and whether a call of Probe is inlined in new code.
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

public static class Service
{
    [MethodImpl(MethodImplOptions.NoInlining)] static bool IsInlined() => new StackFrame(1).GetMethod().Name != "Probe";
    [MethodImpl(MethodImplOptions.AggressiveInlining)] public static int Probe() => IsInlined() ? 1 : 0;

    static int CountInlinedProbes(int calls)
    {
        var method = new DynamicMethod("Query", typeof(int), null, typeof(Service));
        ILGenerator il = method.GetILGenerator();
        il.Emit(OpCodes.Call, typeof(Service).GetMethod("Probe"));
        for (int i = 1; i < calls; i++)
        {
            il.Emit(OpCodes.Call, typeof(Service).GetMethod("Rest"));
        }
        il.Emit(OpCodes.Ret);
        return method.CreateDelegate<Func<int>>()();
    }

    public static void Rest() { }

    static void Main(string[] rounds)
    {
        var folder = new DirectoryInfo(Environment.GetEnvironmentVariable("INLAY_RUN"));
        foreach (string methods in rounds)
        {
            int inlined = Enumerable.Range(0, int.Parse(methods)).Sum(_ => CountInlinedProbes(500));
            Console.WriteLine($"{folder.GetFiles().Sum(file => file.Length)} bytes, {inlined} inlined");
        }
    }
}
