// Code that is generated or loaded at run time, and may be collected again. The argument chooses which.
using System;
using System.Linq.Expressions;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Text.Json;

public class Cat { public string Name { get; set; } = "a"; }
public class Dog { public string Name { get; set; } = "b"; }
public class Row { public int Id { get; set; } public int Twice() => Id * 2; }

public class Plugin : IComparable
{
    public int CompareTo(object other) => 1;
}

public static class Generated
{
    public static int Even(int x) => x + 2;
    public static int Odd(int x) => x + 1;

    // They have one name and the same opcodes, and differ only in their operands.
    static int Namesakes()
    {
        int total = 0;
        for (int i = 0; i < 300; i++)
        {
            var method = new DynamicMethod("Same", typeof(int), Type.EmptyTypes, typeof(Generated));
            ILGenerator il = method.GetILGenerator();
            il.Emit(OpCodes.Ldc_I4, i / 4);
            il.Emit(OpCodes.Call, typeof(Generated).GetMethod(i % 2 == 0 ? "Even" : "Odd"));
            il.Emit(OpCodes.Ret);
            total += method.CreateDelegate<Func<int>>()();
        }
        return total;
    }

    static int Compiled()
    {
        Expression<Func<Row, int>> twice = row => row.Twice();
        return twice.Compile()(new Row { Id = 5 });
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Compare(IComparable item) => item.CompareTo(null) + 1;

    // The plugin's class gets into the profile of Compare, and its own methods are compiled.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference UsePlugin()
    {
        var context = new AssemblyLoadContext("plugin", isCollectible: true);
        var assembly = context.LoadFromAssemblyPath(typeof(Generated).Assembly.Location);
        var plugin = (IComparable)Activator.CreateInstance(assembly.GetType("Plugin"));
        for (int i = 0; i < 200; i++) Compare(plugin);
        assembly.GetType("Generated").GetMethod("Rows").Invoke(null, null);
        Tiering.Settle();
        context.Unload();
        return new WeakReference(context);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static int Rows() => new Row { Id = 1 }.Twice() + Even(1) + Odd(2);

    // The runtime gives the handles of one context's classes and methods to the next one's.
    static int Unloaded()
    {
        int unloaded = 0;
        for (int round = 0; round < 6; round++)
        {
            WeakReference context = UsePlugin();
            for (int i = 0; i < 20 && context.IsAlive; i++) { GC.Collect(); GC.WaitForPendingFinalizers(); }
            unloaded += context.IsAlive ? 0 : 1;
            Namesakes();
        }
        return unloaded;
    }

    static void Main(string[] args) => Console.WriteLine(args[0] switch
    {
        "json" => JsonSerializer.Serialize(new Cat()) + JsonSerializer.Serialize(new Dog()),
        "namesakes" => Namesakes(),
        "compiled" => Compiled(),
        _ => (object)Unloaded(),
    });
}
