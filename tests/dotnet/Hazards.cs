// Programs that are hard on the module. The argument names one.
using System;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Threading;
using static System.Runtime.CompilerServices.MethodImplOptions;

static class Touchy
{
    static Touchy() { Hazards.Text = "ac"; }
    public static void Touch() { }
}

public static unsafe class Hazards
{
    public static string Text = "";

    public static int One() => 1;
    public static int Two() => 2;

    static Func<int> Emit(string name, Action<ILGenerator> body)
    {
        var method = new DynamicMethod(name, typeof(int), Type.EmptyTypes, typeof(Hazards));
        body(method.GetILGenerator());
        method.GetILGenerator().Emit(OpCodes.Ret);
        return method.CreateDelegate<Func<int>>();
    }

    static void Call(ILGenerator il, string callee) => il.Emit(OpCodes.Call, typeof(Hazards).GetMethod(callee));

    static void Attempt(Func<int> action)
    {
        try { Console.WriteLine(action()); }
        catch (Exception e) { Console.WriteLine(e.GetType().Name); }
    }

    // The first index is that of a real alias, and the second is out of range.
    public static void InvalidTokens()
    {
        foreach (int token in new[] { 0x7e000000, 0x7effffff })
            Attempt(() => Emit("Invalid", il =>
            {
                Call(il, nameof(One));
                il.Emit(OpCodes.Ldftn, token);
                il.Emit(OpCodes.Pop);
            })());
    }

    [MethodImpl(NoInlining)]
    static int Meet(Stranger stranger) => 0;

    [MethodImpl(NoInlining)]
    static int Mention(bool really) => really ? Meet(null) + One() : 3;

    public static void AssemblyLoads()
    {
        Console.WriteLine("listening"); // the handlers cannot load the console's own assemblies
        AppDomain.CurrentDomain.AssemblyLoad += (_, e) => Console.WriteLine("loaded " + e.LoadedAssembly.FullName);
        AppDomain.CurrentDomain.AssemblyResolve += (_, e) => { Console.WriteLine("wanted " + e.Name); return null; };
        Attempt(() => Mention(false));
    }

    [MethodImpl(NoInlining)]
    static int NeedStranger() => One() + Stranger.Answer();

    [MethodImpl(NoInlining)]
    static int AfterException() => Two() + 1;

    public static void MissingAssembly()
    {
        Attempt(NeedStranger);
        Attempt(AfterException);
    }

    public static int Generic<T>() => One();

    struct Wrapper<T> { }
    struct Twins<A, B> { }

    static void Instantiate(int depth, Func<Type, Type> wrap)
    {
        Type type = typeof(int);
        for (int i = 0; i < depth; i++)
            type = wrap(type);
        var run = typeof(Hazards).GetMethod(nameof(Generic)).MakeGenericMethod(type).CreateDelegate<Func<int>>();
        var thread = new Thread(() => Console.WriteLine(run()), 1 << 20);
        thread.Start();
        thread.Join();
    }

    public static void WideName() => Instantiate(20, type => typeof(Twins<,>).MakeGenericType(type, type));

    public static void DeepName() => Instantiate(1000, type => typeof(Wrapper<>).MakeGenericType(type));

    public static void OddNames()
    {
        foreach (var name in new[] { "line\n<Method>\t\"a\" & 'b' </Name>", "caf\u00e9 \\x41", new string('n', 3000) })
            Console.WriteLine(Emit(name, il => Call(il, nameof(One)))());
    }

    [MethodImpl(NoInlining)]
    static int RunOnce(int i) => Emit("Reused" + i, il => Call(il, i % 2 == 0 ? nameof(Two) : nameof(One)))();

    public static void ReusedHandles()
    {
        int sum = 0;
        for (int i = 0; i < 30; i++)
        {
            sum += RunOnce(i);
            for (int pass = 0; pass < 2; pass++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }
        Console.WriteLine(sum);
    }

    // A loop in a method with stackalloc cannot be replaced on the stack, so tier 0 optimises it at once.
    [MethodImpl(NoInlining)]
    static int Switched(int n)
    {
        int* cells = stackalloc int[n];
        for (int i = 0; i < n; i++)
            cells[i] = Two();
        return cells[n - 1];
    }

    public static void OptimisedTier0() => Console.WriteLine(Switched(3));

    static void Tiny() { }
    static int Returns(int x) => x + 1;
    static void Throws() => throw new FormatException();
    static void ThrowsAfterCleanup() { try { throw new FormatException(); } finally { Text += "f"; } }

    [MethodImpl(NoInlining)]
    static int Vetoed(int x)
    {
        Tiny();
        x = Returns(x);
        if (x == 2) Throws();
        if (x == 3) ThrowsAfterCleanup();
        return x;
    }

    public static void LateVetoes()
    {
        for (int i = 0; i < 3; i++)
            Attempt(() => Vetoed(i));
        Console.WriteLine(Text);
    }

    [MethodImpl(NoInlining)]
    static void Escape(int* address) { }

    // Too large for the JIT to choose. Inlined, its exposed local stops the caller's tail call.
    static int Exposes(int x)
    {
        Escape(&x);
        x = x * 31 + (x >> 3) - (x >> 7) * 17 + (x & 0x1234) - (x | 0x4321) + x % 1000003;
        x = x * 37 + (x >> 5) - (x >> 9) * 19 + (x & 0x2345) - (x | 0x5432) + x % 1000033;
        x = x * 41 + (x >> 2) - (x >> 6) * 23 + (x & 0x3456) - (x | 0x6543) + x % 1000037;
        x = x * 43 + (x >> 4) - (x >> 8) * 29 + (x & 0x4567) - (x | 0x7654) + x % 1000039;
        return x & 1;
    }

    static int Recurse(int levels, int sum)
    {
        if (levels == 0)
            return sum;
        return Recurse(levels - 1, sum + Exposes(levels));
    }

    public static void TailRecursion()
    {
        var thread = new Thread(() => Console.WriteLine(Recurse(200_000, 0) > 0), 256 << 10);
        thread.Start();
        thread.Join();
    }

    // Optimised, .NET 9 and 10 miss the class constructor's write.
    public static void JitBug()
    {
        Text = "a";
        Touchy.Touch();
        Console.WriteLine(Text.Length);
    }

    static void Main(string[] args) => typeof(Hazards).GetMethod(args[0]).CreateDelegate<Action>()();
}
