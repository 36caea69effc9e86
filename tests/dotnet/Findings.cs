// Slow shapes of code. The argument names a class, whose Slow and then Cured are run.
// The next gives the milliseconds of CPU time for the first.
// A comment with the class's name marks the line of its finding. findings.sh writes Generated.cs.
using System;
using System.Buffers;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using static System.Runtime.CompilerServices.MethodImplOptions;

interface IMeter { int Read(int slot); }
sealed class Gauge : IMeter { public int Read(int slot) => slot ^ 5; }

static class Stackalloc
{
    static IMeter meter = new Gauge();

    static long Slow()
    {
        Span<int> recent = stackalloc int[16];
        for (int i = 0; i < 2000; i++) recent[i & 15] = meter.Read(i); // Stackalloc
        return recent[3];
    }

    static long Cured() => Fill(stackalloc int[16]);

    static long Fill(Span<int> recent)
    {
        for (int i = 0; i < 2000; i++) recent[i & 15] = meter.Read(i);
        return recent[3];
    }
}

static class Aggressive
{
    static IMeter meter = new Gauge();

    [MethodImpl(AggressiveOptimization)]
    static long Slow()
    {
        long sum = 0;
        for (int i = 0; i < 2000; i++) sum += meter.Read(i); // Aggressive
        return sum;
    }

    static long Cured()
    {
        long sum = 0;
        for (int i = 0; i < 2000; i++) sum += meter.Read(i);
        return sum;
    }
}

static class HandlerLoop
{
    static IMeter meter = new Gauge();
    static readonly int[] log = new int[4];

    static long Slow()
    {
        long sum = 0;
        try { for (int i = 0; i < 2000; i++) sum += meter.Read(i); } // HandlerLoop
        catch (Exception) { for (int i = 0; i < log.Length; i++) log[i]++; }
        return sum;
    }

    static long Cured()
    {
        long sum = 0;
        try { for (int i = 0; i < 2000; i++) sum += meter.Read(i); }
        catch (Exception) { Count(); }
        return sum;
    }

    static void Count() { for (int i = 0; i < log.Length; i++) log[i]++; }
}

static class MethodGroup
{
    static int Tax(int cents) => cents + cents / 7 + cents % 13 + cents / 29;
    static Func<int, int> group = Tax, lambda = cents => Tax(cents);

    static long Slow()
    {
        long sum = 0;
        for (int i = 0; i < 2000; i++) sum += group(i); // MethodGroup
        return sum;
    }

    static long Cured()
    {
        long sum = 0;
        for (int i = 0; i < 2000; i++) sum += lambda(i);
        return sum;
    }
}

// Here the delegate is called in the framework.
static class Predicate
{
    static readonly List<long> numbers = new(new long[2000]);
    static readonly List<short> others = new(new short[2000]);
    static bool IsOdd(long number) => (number / 7 + number % 13 + number / 29) % 2 == 1; // Predicate
    static long Slow() => numbers.FindIndex(IsOdd);
    static long Cured() => others.FindIndex(number => IsOdd(number));
}

static class SharedTraits
{
    interface IOrder<T> { static abstract int Rank(T item); }
    sealed class Parcel { public int Weight = 1; }
    readonly record struct Held(Parcel Parcel);

    readonly struct ByWeight : IOrder<Parcel>, IOrder<Held>
    {
        public static int Rank(Parcel parcel) => parcel.Weight;
        public static int Rank(Held held) => held.Parcel.Weight;
    }

    [MethodImpl(NoInlining)]
    static long Total<T, TOrder>(T item) where TOrder : struct, IOrder<T>
    {
        long sum = 0;
        for (int i = 0; i < 2000; i++) sum += TOrder.Rank(item); // SharedTraits
        return sum;
    }

    static long Slow() => Total<Parcel, ByWeight>(new());
    static long Cured() => Total<Held, ByWeight>(new(new()));
}

static class SharedComparer
{
    interface ISize<T> { int Of(T item); }
    readonly record struct Text(string Value);
    static int size = 1000;
    readonly struct Present<T> : ISize<T> { public int Of(T item) => item is null ? 0 : size / 7 + size % 13; }

    sealed class Shelf<T, TSize> where TSize : struct, ISize<T>
    {
        [MethodImpl(NoInlining)]
        public long Total(T item)
        {
            long sum = 0;
            for (int i = 0; i < 2000; i++) sum += default(TSize).Of(item); // SharedComparer
            return sum;
        }
    }

    static long Slow() => new Shelf<string, Present<string>>().Total("box");
    static long Cured() => new Shelf<Text, Present<Text>>().Total(new("box"));
}

static class GenericVirtual
{
    class Codec { public virtual int Size<T>(T value) => Unsafe.SizeOf<T>(); }
    class Codec<T> { public virtual int Size(T value) => Unsafe.SizeOf<T>(); }
    static Codec any = new();
    static Codec<int> ofInt = new();

    static long Slow()
    {
        long sum = 0;
        for (int i = 0; i < 2000; i++) sum += any.Size(i); // GenericVirtual
        return sum;
    }

    static long Cured()
    {
        long sum = 0;
        for (int i = 0; i < 2000; i++) sum += ofInt.Size(i);
        return sum;
    }
}

static unsafe class Pointer
{
    static int Tax(int cents) => cents + cents / 7 + cents % 13 + cents / 29 + cents % 31;
    static delegate*<int, int> rule = &Tax;

    static long Slow()
    {
        long sum = 0;
        for (int i = 0; i < 2000; i++) sum += rule(i); // Pointer
        return sum;
    }

    static long Cured()
    {
        long sum = 0;
        for (int i = 0; i < 2000; i++) sum += Tax(i);
        return sum;
    }
}

static class AsyncHit
{
    static readonly int[] cache = Enumerable.Repeat(3, 256).ToArray();
    static async Task<int> Load(int id) { await Task.Yield(); return cache[id] = 3; }
    static async ValueTask<int> Count(int id) => cache[id] != 0 ? cache[id] : await Load(id); // AsyncHit
    static ValueTask<int> CountAtOnce(int id) => cache[id] != 0 ? new(cache[id]) : new(Load(id));

    static long Slow()
    {
        long sum = 0;
        for (int i = 0; i < 2000; i++) sum += Count(i & 255).Result;
        return sum;
    }

    static long Cured()
    {
        long sum = 0;
        for (int i = 0; i < 2000; i++) sum += CountAtOnce(i & 255).Result;
        return sum;
    }
}

static class AsyncFlush
{
    static int buffered;
    static async Task Flush() { await Task.Yield(); buffered = 0; }
    static async Task Write(int size) { if ((buffered += size) < 0) await Flush(); } // AsyncFlush
    static Task WriteAtOnce(int size) => (buffered += size) < 0 ? Flush() : Task.CompletedTask;
    static async Task WriteAll() { for (int i = 0; i < 2000; i++) await Write(i % 2 * 2 - buffered); }
    static long Slow() => WriteAll().Id;

    static long Cured()
    {
        for (int i = 0; i < 2000; i++) WriteAtOnce(i % 2 * 2 - buffered).GetAwaiter().GetResult();
        return buffered;
    }
}

// It waits at every call, so there is no common case to answer first.
static class AsyncWait
{
    sealed class Gate : INotifyCompletion
    {
        public Action Next;
        public Gate GetAwaiter() => this;
        public bool IsCompleted => false;
        public void OnCompleted(Action next) => Next = next;
        public void GetResult() { }
    }

    static readonly Gate gate = new();
    static async Task Pass() => await gate;

    static long Cured()
    {
        for (int i = 0; i < 200; i++) { _ = Pass(); gate.Next(); }
        return 0;
    }
}

sealed class Box
{
    public long A, B, C = 1, D = 1, Kind = 0;
    public static Box Last;
    long Sum => A + B;

    public long Score() => Kind == 0 ? Sum : Kind switch
    {
        1 => A * B + C * D, 2 => A * C + B * D, 3 => A * D + B * C, 4 => A / B + C / D, 5 => A / C + B / D,
        6 => A / D + B / C, 7 => A % B + C % D, 8 => A % C + B % D, 9 => A % D + B % C, 10 => A * B / C * D,
        11 => A * C / B * D, 12 => A * D / B * C, 13 => A / B * C / D, 14 => A / C * B / D, 15 => A / D * B / C,
        16 => A % B * C % D, 17 => A % C * B % D, 18 => A % D * B % C, 19 => A * B % C * D, _ => 0,
    };

    public long Keep() => (Last = this).Kind == 0 ? Sum : Kind switch
    {
        1 => A * B + C * D, 2 => A * C + B * D, 3 => A * D + B * C, 4 => A / B + C / D, 5 => A / C + B / D,
        6 => A / D + B / C, 7 => A % B + C % D, 8 => A % C + B % D, 9 => A % D + B % C, 10 => A * B / C * D,
        11 => A * C / B * D, 12 => A * D / B * C, 13 => A / B * C / D, 14 => A / C * B / D, 15 => A / D * B / C,
        16 => A % B * C % D, 17 => A % C * B % D, 18 => A % D * B % C, 19 => A * B % C * D, _ => 0,
    };
}

static class Escape
{
    [MethodImpl(NoInlining)] static long One(long i) => new Box { A = i, B = 3 }.Score(); // Escape
    static long Slow() { long sum = 0; for (int i = 0; i < 2000; i++) sum += One(i); return sum; }
}

static class EscapeFromFactory
{
    static Box Make(long i) => new() { A = i };

    [MethodImpl(NoInlining)]
    static long One(long i)
    {
        Box box = Make(i);
        box.B = 3;
        return box.Score(); // EscapeFromFactory
    }

    static long Slow() { long sum = 0; for (int i = 0; i < 2000; i++) sum += One(i); return sum; }
}

// The callee stores the object, so it would escape even if that were inlined.
static class Kept
{
    [MethodImpl(NoInlining)] static long One(long i) => new Box { A = i, B = 3 }.Keep();
    static long Slow() { long sum = 0; for (int i = 0; i < 2000; i++) sum += One(i); return sum; }
}

// The same, but a small method that the callee inlines stores it.
static class PassedOn
{
    [MethodImpl(NoInlining)] static long One(long i) => Large.PassOn(new Box { A = i, B = 3 });
    static long Slow() { long sum = 0; for (int i = 0; i < 2000; i++) sum += One(i); return sum; }
}

static class ArrayEscape
{
    [MethodImpl(NoInlining)]
    static long One(int i)
    {
        int[] pair = { i, i + 1 };
        return Large.OfArray(pair); // ArrayEscape
    }

    static long Slow() { long sum = 0; for (int i = 0; i < 2000; i++) sum += One(i); return sum; }
}

static class BoxEscape
{
    [MethodImpl(NoInlining)] static long One(int i) => Large.OfObject(i); // BoxEscape
    static long Slow() { long sum = 0; for (int i = 0; i < 2000; i++) sum += One(i); return sum; }
}

static class DelegateEscape
{
    static readonly Gauge gauge = new();
    [MethodImpl(NoInlining)] static long One() => Large.OfDelegate(gauge.Read); // DelegateEscape
    static long Slow() { long sum = 0; for (int i = 0; i < 2000; i++) sum += One(); return sum; }
}

// The loop is replaced on the stack before it first uses its class.
static class StaticInit
{
    static class Late
    {
        static readonly int buckets;
        static Late() => buckets = 64;
        public static int Bucket(int key) => (int)((uint)key % (uint)buckets); // StaticInit
    }

    static class Early
    {
        static readonly int buckets;
        static Early() => buckets = 64;
        public static int Bucket(int key) => (int)((uint)key % (uint)buckets);
    }

    static long Slow()
    {
        long sum = 0;
        for (int i = 0; i < 30_000_000; i++) sum += i < 1_000_000 ? i : Late.Bucket(i);
        return sum;
    }

    static long Cured()
    {
        RuntimeHelpers.RunClassConstructor(typeof(Early).TypeHandle);
        long sum = 0;
        for (int i = 0; i < 30_000_000; i++) sum += i < 1_000_000 ? i : Early.Bucket(i);
        return sum;
    }
}

// The method is optimised at its first call, and reads the field itself.
static class StaticField
{
    static class Late { public static readonly uint Prime = uint.Parse("97"); }
    static class Early { public static readonly uint Prime = uint.Parse("97"); }

    [MethodImpl(AggressiveOptimization)]
    static long Slow()
    {
        uint hash = 0;
        for (uint i = 0; i < 2000; i++)
            hash = (hash + i) % Late.Prime; // StaticField
        return hash;
    }

    static long Cured() => Early.Prime + Hash();

    [MethodImpl(AggressiveOptimization)]
    static long Hash()
    {
        uint hash = 0;
        for (uint i = 0; i < 2000; i++)
            hash = (hash + i) % Early.Prime;
        return hash;
    }
}

static class PoolInline
{
    [MethodImpl(NoInlining)]
    static int Checksum()
    {
        int[] scratch = ArrayPool<int>.Shared.Rent(800);
        try
        {
            Span<int> cells = scratch.AsSpan(0, 800);
            for (int i = 0; i < 800; i++) cells[i] = i + 3;
            int total = 0;
            foreach (ref readonly int cell in cells) total += cell;
            return total;
        }
        finally { ArrayPool<int>.Shared.Return(scratch); } // PoolInline
    }

    static long Slow() => Checksum();
}

// The inline is the user's own, and the finally reads the loop's variable.
static class LargeFinally
{
    static readonly int[] cells = new int[2000], tallies = new int[16];

    [MethodImpl(AggressiveInlining)]
    static void Tally(int total)
    {
        for (int i = 0; i < 4; i++) if ((total >> i & 1) != 0) tallies[i]++; else tallies[i + 4]--;
        for (int i = 4; i < 8; i++) if ((total >> i & 1) != 0) tallies[i]++; else tallies[i + 4]--;
        for (int i = 8; i < 12; i++) if ((total >> i & 1) != 0) tallies[i]++; else tallies[i + 4]--;
    }

    [MethodImpl(NoInlining)]
    static int Checksum(int[] cells)
    {
        try
        {
            int total = 0;
            foreach (int cell in cells.AsSpan()) total += cell;
            return total;
        }
        finally { Tally(cells.Length); } // LargeFinally
    }

    static long Slow() => Checksum(cells);
}

static class ColdProlog
{
    [InlineArray(200)] struct Notes { object first; }
    [MethodImpl(NoInlining)] static int Send(ref Notes notes) => notes[0].GetHashCode();

    [MethodImpl(AggressiveInlining)]
    static int Complain(int step)
    {
        Notes notes = default;
        notes[0] = step;
        return Send(ref notes);
    }

    [MethodImpl(NoInlining)] static int Step(int step) => step >= 0 ? step + 1 : Complain(step); // ColdProlog
    static long Slow() { long sum = 0; for (int i = 0; i < 2000; i++) sum += Step(i); return sum; }
}

// The large struct is the root's own, so no veto would help.
static class OwnProlog
{
    [InlineArray(200)] struct Notes { object first; }
    [MethodImpl(NoInlining)] static int Send(ref Notes notes) => notes[0].GetHashCode();
    static int Negate(int step) => -step;

    [MethodImpl(NoInlining)]
    static int Step(int step)
    {
        if (step >= 0) return step + 1;
        Notes notes = default;
        notes[0] = Negate(step);
        return Send(ref notes);
    }

    static long Slow() { long sum = 0; for (int i = 0; i < 2000; i++) sum += Step(i); return sum; }
}

static class WrongGuess
{
    abstract class Source { public abstract long Read(long x); }
    sealed class Leaf : Source { public override long Read(long x) => x + 1; }
    sealed class Heavy : Source { public override long Read(long x) => x * x + 7; }

    sealed class Wrapper : Source
    {
        public Source Inner = new Leaf();
        public override long Read(long x) => Inner.Read(x);
    }

    static readonly Source wrapper = new Wrapper(), heavy = new Heavy();
    static Source Current => Findings.IsWarm ? heavy : wrapper;

    static long Slow()
    {
        Source source = Current;
        long sum = 0;
        for (int i = 0; i < 2000; i++)
            sum += source.Read(i); // WrongGuess
        return sum;
    }

    static long Cured()
    {
        Source source = Current;
        long sum = 0;
        for (int i = 0; i < 2000; i++)
            sum += source is Heavy known ? known.Read(i) : source.Read(i);
        return sum;
    }
}

static class NotOptimised
{
    [MethodImpl(NoOptimization)] static int Exact(int x) => x + 1; // NotOptimised
    static int Free(int x) => x + 1;
    static long Slow() { long sum = 0; for (int i = 0; i < 2000; i++) sum += Exact(i); return sum; }
    static long Cured() { long sum = 0; for (int i = 0; i < 2000; i++) sum += Free(i); return sum; }
}

// The call is refused and has all the time, but inlining it would gain nothing.
static class LongCallee
{
    [MethodImpl(NoInlining)]
    static long Mix(long x) { for (int i = 0; i < 300; i++) x = x * 31 + (x >> 7); return x; }

    static long Cured() => Mix(1) + Mix(2);
}

static class Findings
{
    public static bool IsWarm;

    static void WarmUp(Func<long> work)
    {
        // A loop that is replaced on the stack needs no warm-up, and would take too long for one.
        if (work.Method.DeclaringType == typeof(StaticInit))
            return;
        for (int round = 0; round < 4; round++, Tiering.Settle())
            for (int i = 0; i < 40; i++) work();
    }

    // It counts CPU time, so that a busy machine gives as many samples as an idle one.
    static void Run(Func<long> work, int milliseconds)
    {
        Process self = Process.GetCurrentProcess();
        TimeSpan end = self.TotalProcessorTime + TimeSpan.FromMilliseconds(milliseconds);
        for (; self.TotalProcessorTime < end; self.Refresh())
            for (var batch = Stopwatch.StartNew(); batch.ElapsedMilliseconds < 20;) work();
    }

    static void Main(string[] args)
    {
        var forms = new List<Func<long>>();
        foreach (string name in new[] { "Slow", "Cured" })
            if (Type.GetType(args[0]).GetMethod(name, BindingFlags.Static | BindingFlags.NonPublic) is { } form)
                forms.Add(form.CreateDelegate<Func<long>>());
        forms.ForEach(WarmUp);
        IsWarm = true;
        foreach (Func<long> form in forms)
            Run(form, int.Parse(args[1]) / (form == forms[0] ? 1 : 3));
        long before = GC.GetAllocatedBytesForCurrentThread();
        forms[0]();
        long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        Console.WriteLine($"allocated {allocated}");
    }
}
