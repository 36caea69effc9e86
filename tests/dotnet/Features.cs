// Uses many kinds of IL from 8 threads. Each check knows its answer, so any inlining must print the same.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Numerics;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

interface ICounter { int Next(); }
struct Counter : ICounter { int n; public int Next() => ++n; }
sealed class Doubler : ICounter { int n = 1; public int Next() => n *= 2; }

interface IUnit { static abstract int Size { get; } }
struct Dozen : IUnit { public static int Size => 12; }

class Animal { public virtual int Legs() => 0; public virtual T Same<T>(T value) => default; }
class Dog : Animal { public override int Legs() => 4; public override T Same<T>(T value) => value; }
sealed class Bird : Animal { public override int Legs() => base.Legs() + 2; }

record struct Point(long X, long Y, long Z)
{
    public static Point operator +(Point a, Point b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
}

class Vault { int secret = 41; int Reveal() => secret; }

static class Cache<T> { public static readonly string Name = typeof(T).Name; }

static unsafe class Plain
{
    [ThreadStatic] static int perThread;

    static int Square(int x) => x * x;
    static int Five() => 5;
    static void Nothing() { }
    static int Fail(int x) => throw new InvalidOperationException(x.ToString());
    static void FailAfterCleanup(StringBuilder log) { try { throw new FormatException(); } finally { log.Append('f'); } }
    static int Guard(int x) { if (x < 0) Fail(x); return x; }
    static int Advance<T>(ref T counter) where T : ICounter => counter.Next() + counter.Next();
    static int SizeOf<T>() where T : IUnit => T.Size;
    static int Unwrap<T>(T value) => value is int number ? number : value is string text ? text.Length : -1;
    static int Fibonacci(int n) => n < 2 ? n : Fibonacci(n - 1) + Fibonacci(n - 2);
    static ref int Larger(ref int a, ref int b) => ref a > b ? ref a : ref b;
    static int Choose(int x) => x switch { 0 => Five(), 1 => Square(3), 2 => 2, 3 => Guard(7), 4 => 1, _ => 0 };
    static Animal MakeDog() => new Dog();
    static int WithCleanup(ref int done) { try { return Five(); } finally { done += 10; } }

    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = "Reveal")]
    static extern int Reveal(Vault vault);

    [DllImport("libc", EntryPoint = "abs")]
    static extern int Abs(int x);

    [DllImport("libc", EntryPoint = "strlen")]
    static extern nint Length(string text);

    public static long Constrained()
    {
        var counter = new Counter();
        var doubler = new Doubler();
        return Advance(ref counter) + Advance(ref doubler) + SizeOf<Dozen>() + ((ICounter)counter).Next();
    }

    public static long Virtuals()
    {
        long legs = MakeDog().Legs() + MakeDog().Same(10);
        foreach (var animal in new[] { new Animal(), new Dog(), new Dog(), new Bird() })
            legs += animal.Legs();
        return legs;
    }

    public static long Boxes() => Unwrap(6) + Unwrap("abc") + Unwrap(2.0) + Unwrap<int?>(4) + (int)(object)Five();

    public static long Pointers()
    {
        delegate*<int, int> square = &Square;
        Span<int> stack = stackalloc int[] { 1, 2, 3 };
        fixed (char* text = "AB")
            return square(stack[2]) + text[1] + sizeof(Point);
    }

    public static long Delegates()
    {
        int offset = Five();
        Func<int, int> open = Square, closed = x => x + offset;
        Func<int> bound = MakeDog().Legs;
        return open(closed(bound()));
    }

    public static long Arrays()
    {
        var grid = new int[2, 3];
        grid[1, 2] = Five();
        Larger(ref grid[0, 0], ref grid[1, 2]) += 2;
        object[] covariant = new string[1];
        covariant[0] = "xy";
        return grid[1, 2] + grid.GetLength(1) + ((string)covariant[0]).Length;
    }

    public static long Exceptions()
    {
        var log = new StringBuilder();
        int done = 0;
        try { Guard(-3); }
        catch (InvalidOperationException e) when (Square(e.Message.Length) == 4) { done += Five(); }
        try { FailAfterCleanup(log); done = -100; }
        catch (FormatException) { done += log.Length; }
        try { done += checked(int.MaxValue + Guard(1)); }
        catch (OverflowException) { Nothing(); }
        int result = WithCleanup(ref done);
        return result + done;
    }

    public static long Structs() => (new Point(1, 2, 3) + new Point(4, 5, 6) is var (x, y, z) ? x * y * z : 0);

    public static long Branches() => Choose(0) + Choose(1) + Choose(2) + Choose(3) + Choose(9) + Fibonacci(10);

    public static long Statics()
    {
        perThread = Five();
        lock (typeof(Plain))
            return perThread + Cache<string>.Name.Length + Cache<long>.Name.Length;
    }

    public static long Intrinsics() =>
        BitOperations.PopCount(0xf0u) + (long)Math.Sqrt(Square(7)) + (long)Vector2.Dot(new(1, 2), new(3, 4)) +
        (AttributeTargets.All.HasFlag(AttributeTargets.Class) ? 1 : 0) + "inlay".AsSpan().IndexOf('a');

    public static long Native() => Abs(-8) + Length("four") + Reveal(new Vault());

    // Long enough to be replaced on the stack.
    public static long Loop()
    {
        ICounter counter = new Counter();
        long sum = 0;
        for (int i = 0; i < 60_000; i++)
            sum += Guard(counter.Next() & 1);
        return sum;
    }
}

static class Generated
{
    public static int Triple(int x) => 3 * x;

    static Func<int, int> Emit(Action<ILGenerator, MethodInfo> body)
    {
        var method = new DynamicMethod("Emitted", typeof(int), new[] { typeof(int) }, typeof(Generated));
        body(method.GetILGenerator(), typeof(Generated).GetMethod(nameof(Triple)));
        return method.CreateDelegate<Func<int, int>>();
    }

    public static long Dynamic()
    {
        var jump = Emit((il, triple) => il.Emit(OpCodes.Jmp, triple));
        var tail = Emit((il, triple) =>
        {
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Call, triple);
            il.Emit(OpCodes.Tailcall);
            il.Emit(OpCodes.Call, triple);
            il.Emit(OpCodes.Ret);
        });
        Expression<Func<int, int>> tree = x => Triple(x) + 1;
        return jump(1) + tail(2) + tree.Compile()(3);
    }

    static IEnumerable<int> UpTo(int n) { for (int i = 1; i <= n; i++) yield return i; }

    static async Task<int> Later(int x) { await Task.Yield(); return Triple(x); }

    public static long StateMachines() => UpTo(6).Where(x => x % 2 == 0).Select(Triple).Sum() + Later(5).Result;

    public static long Collections()
    {
        var counts = new Dictionary<string, int>();
        foreach (var word in $"a b {1 + 1} a 2 a".Split(' '))
            counts[word] = counts.GetValueOrDefault(word) + 1;
        var sorted = new List<int>(counts.Values);
        sorted.Sort();
        return sorted[0] * 100 + sorted[1] * 10 + sorted[2];
    }
}

static class Features
{
    static readonly (Func<long> Run, long Answer)[] checks =
    {
        (Plain.Constrained, 24), (Plain.Virtuals, 24), (Plain.Boxes, 17), (Plain.Pointers, 99),
        (Plain.Delegates, 81), (Plain.Arrays, 12), (Plain.Exceptions, 21), (Plain.Structs, 315),
        (Plain.Branches, 78), (Plain.Statics, 16), (Plain.Intrinsics, 26), (Plain.Native, 53),
        (Plain.Loop, 30_000), (Generated.Dynamic, 31), (Generated.StateMachines, 51), (Generated.Collections, 123),
    };
    static int passed;

    // Each thread starts at another check, so that different methods are compiled at once.
    static void Work(object first)
    {
        for (int i = 0; i < 5 * checks.Length; i++)
        {
            var (run, answer) = checks[((int)first + i) % checks.Length];
            long got = run();
            if (got == answer)
                Interlocked.Increment(ref passed);
            else
                Console.WriteLine($"{run.Method.Name} gave {got}, not {answer}");
            if (i % checks.Length == 0)
                Thread.Sleep(20); // lets the tiering thread work
        }
    }

    static void Main(string[] args)
    {
        var threads = new Thread[args.Length > 0 ? int.Parse(args[0]) : 8];
        for (int i = 0; i < threads.Length; i++)
            (threads[i] = new Thread(Work)).Start(2 * i);
        foreach (var thread in threads)
            thread.Join();
        Console.WriteLine($"{passed} checks passed");
    }
}
