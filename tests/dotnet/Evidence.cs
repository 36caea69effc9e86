// One method for each fact of docs/reference/evidence.md, for evidence.sh.
#pragma warning disable CS0649
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;
using static System.Runtime.CompilerServices.MethodImplOptions;

interface IMeter { int Read(); int Convert<T>(T value); }
class Meter : IMeter { public virtual int Read() => 1; public int Convert<T>(T value) => 0; }
sealed class Gauge : Meter { [MethodImpl(NoInlining)] public override int Read() => 2; }
struct Point { public object Tag; public long X, Y, Z; [MethodImpl(NoInlining)] public long Sum() => X + Y; }

// The JIT guesses Safe.Take, refuses it for its catch, and bans Source.Take.
class Source { public virtual int Take(int n) => n; }
class Safe : Source { public override int Take(int n) { try { return base.Take(n); } catch { return 0; } } }

interface IOrder<T> { static abstract int Rank(T item); }
struct ByLength : IOrder<string> { public static int Rank(string item) => item.Length; }

sealed class Box
{
    public int Size;
    [MethodImpl(NoInlining)] public int Weigh(int scale) => Size * scale;
    public int WeighTwice() => Weigh(Size > 0 ? 2 : 3);
}

static class Tuning
{
    public static readonly int Buckets;
    static Tuning() => Buckets = 64;
    public static int Bucket(int key) => key % Buckets;
}

static class Limits { public static readonly int Most = Environment.ProcessorCount; }

static class Callee
{
    public static int Total;
    [MethodImpl(NoInlining)] public static int Marked(int n) => n;
    [MethodImpl(NoOptimization)] public static int Slow(int n) => n;
    [MethodImpl(Synchronized)] public static int Locked(int n) => n;
    [MethodImpl(AggressiveInlining)] public static int Swap(int a, int b) { int c = a * b; return c * c; }
    [MethodImpl(NoInlining)] public static void Fill(ref Point point) { }
    [MethodImpl(AggressiveInlining)]
    public static int Filtered(int n) { try { return Marked(n); } catch when (n > 0) { return 0; } }
    public static async Task<int> Count(int n) { await Task.Yield(); return n; }
    public static IEnumerable<int> Items() { yield return 1; }

    public static unsafe int LargeWithBuffer(int n)
    {
        byte* buffer = stackalloc byte[64];
        Total += Marked(1); Total += Marked(2); Total += Marked(3); Total += Marked(4); Total += Marked(5);
        Total += Marked(1); Total += Marked(2); Total += Marked(3); Total += Marked(4); Total += Marked(5);
        return buffer[n];
    }
}

// Each of these is optimised when it is prepared, and never runs.
static class Site
{
    const MethodImplOptions Now = AggressiveOptimization;
    static Box kept;

    [MethodImpl(Now)] public static int Declares(int n) => Callee.Marked(n) + Callee.Slow(n) + Callee.Locked(n);
    [MethodImpl(Now)] public static long Owners(IMeter meter, Gauge gauge, Point point, Func<int> read) =>
        meter.Read() + meter.Convert(1) + gauge.Read() + point.Sum() + read();
    [MethodImpl(Now)] public static int Locals(int n) { int twice = n + n; return Callee.Swap(n, twice) + twice * twice; }
    [MethodImpl(Now)] public static int Obstacle(int n) => Callee.LargeWithBuffer(n) + 1;
    [MethodImpl(Now)] public static int Statics(int key)
    {
        int bucket = Tuning.Bucket(key);
        return bucket * bucket + Limits.Most; // the use of Limits
    }
    [MethodImpl(Now)] public static int Escapes(int n) => new Box { Size = n }.WeighTwice() + 1;
    [MethodImpl(Now)] public static int EscapesAnyway(int n) => (kept = new Box { Size = n }).Weigh(2) + 1;
    [MethodImpl(Now)] public static int KeptByChoice(int n) { var box = new Box(); kept = n > 0 ? null : box; return box.Weigh(2) + 1; }
    [MethodImpl(Now)] public static int KeptByOtherChoice(int n) { var box = new Box(); kept = n > 0 ? box : null; return box.Weigh(2) + 1; }
    [MethodImpl(Now)] public static int KeptUnlessNull(Box other) { var box = new Box(); kept = box ?? other; return box.Weigh(2) + 1; }
    [MethodImpl(Now)] public static int KeptUnlessReplaced(int n) { Box box = new(), last = box; if (n > 0) last = null; kept = last; return box.Weigh(2) + 1; }
    [MethodImpl(Now)] public static int BesideChoice(int n) => new Box().Weigh(n > 0 ? 2 : 3) + 1;
    [MethodImpl(Now)] public static int NothingNew(Box box) => box.Weigh(new Box().Size) + 1;
    [MethodImpl(Now)] public static int Leaf(int n) => n + 1;
    [MethodImpl(Now)] public static long Frame()
    {
        Point a = default, b = default, c = default, d = default, e = default, f = default;
        Callee.Fill(ref a); Callee.Fill(ref b); Callee.Fill(ref c); Callee.Fill(ref d); Callee.Fill(ref e); Callee.Fill(ref f);
        return a.X;
    }

    [MethodImpl(Now)] public static int Filtered(int n) => Callee.Filtered(n) + 1;

    public static int Scratch(int n) { Span<int> seen = stackalloc int[8]; while (n > 0) seen[n-- & 7]++; return seen[0]; }
    public static int Retries(int n) { try { return Callee.Marked(n); } finally { while (Callee.Marked(n) > 0) n--; } }
    [UnmanagedCallersOnly] public static int Native(int n) => n;
    public static int PlainLoop(int n) { try { while (Callee.Marked(n) > 0) n--; } finally { Callee.Total++; } return n; }
}

static class Program
{
    [MethodImpl(NoInlining | AggressiveOptimization)]
    static int Shared<T, TOrder>(T item) where TOrder : IOrder<T> => TOrder.Rank(item) + 1;

    [MethodImpl(NoInlining)] static int Guesses(Source source) => source.Take(1) + (IsInlined() ? 1 : 0);
    static bool IsInlined() => !HasFrame(nameof(IsInlined));
    [MethodImpl(NoInlining)] static bool HasFrame(string name) => Environment.StackTrace.Contains(name);
    [MethodImpl(NoInlining | AggressiveOptimization)] static int AfterGuess(int n) => new Source().Take(n) + 1;

    static void Emit(string name, AssemblyBuilderAccess access, Action<ILGenerator> write)
    {
        TypeBuilder type = AssemblyBuilder.DefineDynamicAssembly(new AssemblyName(name), access)
            .DefineDynamicModule(name).DefineType("Made");
        MethodBuilder method = type.DefineMethod(name, MethodAttributes.Public | MethodAttributes.Static);
        ILGenerator il = method.GetILGenerator();
        write(il);
        il.Emit(OpCodes.Ret);
        RuntimeHelpers.PrepareMethod(type.CreateType().GetMethod(name).MethodHandle);
    }

    // A collectible method has no tiers, so the JIT is asked at once to optimise it.
    static void EmitHuge(string name, int count, Action<ILGenerator> write) =>
        Emit(name, AssemblyBuilderAccess.RunAndCollect, il => { for (int i = 0; i < count; i++) write(il); });

    static void EmitAll()
    {
        Emit("Collectible", AssemblyBuilderAccess.RunAndCollect, il => { });
        Emit("Tail", AssemblyBuilderAccess.Run, il =>
        {
            il.Emit(OpCodes.Tailcall);
            il.Emit(OpCodes.Call, typeof(GC).GetMethod("WaitForPendingFinalizers"));
        });
        EmitHuge("Bytes", 6001, il => { il.Emit(OpCodes.Ldc_I8, 0L); il.Emit(OpCodes.Pop); });
        EmitHuge("Instructions", 20001, il => il.Emit(OpCodes.Nop));
        EmitHuge("Blocks", 2001, il => { Label next = il.DefineLabel(); il.Emit(OpCodes.Ldc_I4_0); il.Emit(OpCodes.Brtrue, next); il.MarkLabel(next); });
        EmitHuge("Locals", 2001, il => il.DeclareLocal(typeof(int)));
        EmitHuge("Uses", 1, il =>
        {
            il.DeclareLocal(typeof(int));
            for (int i = 0; i < 4001; i++) { il.Emit(OpCodes.Ldloc_0); il.Emit(OpCodes.Stloc_0); }
        });
        var dynamic = new DynamicMethod("Dynamic", null, null);
        dynamic.GetILGenerator().Emit(OpCodes.Ret);
        dynamic.CreateDelegate<Action>()();
    }

    static void Main()
    {
        foreach (MethodInfo site in typeof(Site).GetMethods(BindingFlags.Public | BindingFlags.Static))
            RuntimeHelpers.PrepareMethod(site.MethodHandle);
        Shared<string, ByLength>("");
        Callee.Count(1).Wait();
        foreach (int item in Callee.Items()) Callee.Total += item;
        EmitAll();
        while (Guesses(new Safe()) == 1) Thread.Sleep(1);
        RuntimeHelpers.PrepareMethod(typeof(Program).GetMethod("AfterGuess", BindingFlags.NonPublic | BindingFlags.Static).MethodHandle);
    }
}
