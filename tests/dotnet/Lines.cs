// Calls in the kinds of code whose source lines are hard to get right. LinesLibrary.cs is a second assembly.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

class Lines
{
    static int count;

    static int Twice(int x) => Library.Add(x, x);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Refused(int x)
    {
        return x + count;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Loop(int x)
    {
        while (Twice(x) < 100)
            x = Refused(x) + 1;
        return Math.Max(x,
                        Library.First(new[] { x }));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Generated(int x)
    {
        x = Refused(x + 1);
#line 70000 "Page & <view>.cshtml"
        x = Refused(x + 2);
#line hidden
        x = Refused(x + 3);
#line default
        return Refused(x + 4) + 1;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static IEnumerable<int> Numbers()
    {
        yield return Refused(5);
    }

    // The runtime makes this method's IL, so it is not in the assembly's file.
    [UnsafeAccessor(UnsafeAccessorKind.StaticField, Name = "count")]
    static extern ref int Count(Lines none);

    // It loads each argument as a plug-in, calls it and unloads it. "-FILE" is loaded from memory.
    static void Main(string[] plugins)
    {
        Func<int, int> lambda = x => Refused(x) + 6;
        Count(null) = Loop(1) + Generated(1) + lambda(1);
        foreach (int number in Numbers())
            count += number;
        foreach (string plugin in plugins)
        {
            CallPlugin(plugin);
            for (int i = 0; i < 3; i++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }
        if (Environment.GetEnvironmentVariable("WAIT") != null)
        {
            Console.WriteLine(Environment.ProcessId);
            Console.ReadLine();
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void CallPlugin(string path)
    {
        var context = new AssemblyLoadContext(null, isCollectible: true);
        var assembly = path[0] == '-' ? context.LoadFromStream(System.IO.File.OpenRead(path[1..]))
                                      : context.LoadFromAssemblyPath(System.IO.Path.GetFullPath(path));
        assembly.GetType("Library").GetMethod("Add").Invoke(null, new object[] { 1, 2 });
        context.Unload();
    }
}
