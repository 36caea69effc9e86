// Calls that are not inlined, for different causes and at different costs. The argument chooses the work.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Threading;
using static System.Runtime.CompilerServices.MethodImplOptions;

abstract class Shape { public abstract long Area(long x); }
sealed class Disc : Shape { public override long Area(long x) => Why.Churn(x); }
sealed class Ring : Shape { public override long Area(long x) => Why.Churn(x + 1); }

static class Lane
{
    [MethodImpl(AggressiveInlining)]
    static T Plus<T>(T a, T b)
    {
        if (typeof(T) == typeof(byte)) return (T)(object)(byte)((byte)(object)a + (byte)(object)b);
        if (typeof(T) == typeof(short)) return (T)(object)(short)((short)(object)a + (short)(object)b);
        if (typeof(T) == typeof(long)) return (T)(object)((long)(object)a + (long)(object)b);
        if (typeof(T) == typeof(float)) return (T)(object)((float)(object)a + (float)(object)b);
        return (T)(object)((int)(object)a + (int)(object)b);
    }

    [MethodImpl(AggressiveInlining)] static int Four(int a) => Plus(Plus(Plus(Plus(a, 3), 3), 3), 3);
    [MethodImpl(AggressiveInlining)] static int Sixteen(int a) => Four(Four(Four(Four(a))));
    [MethodImpl(AggressiveInlining)] public static int Many(int a) => Sixteen(Sixteen(Sixteen(Sixteen(a))));
}

static class Why
{
    [MethodImpl(AggressiveInlining)]
    public static long Churn(long x) => (((x * x + 3) % (x | 1001) * x + 5) % (x | 1003) * x + 7) % (x | 1009);

    [MethodImpl(AggressiveInlining)]
    static long Guarded(long x)
    {
        try { return checked(Churn(x) + 1); }
        catch (OverflowException) { return 0; }
    }

    [MethodImpl(NoInlining)] static long Cold(long x) => x + 1;
    static void Fail() => throw new InvalidOperationException();

    [MethodImpl(NoInlining | AggressiveOptimization)]
    static long First(long x) => Guarded(x) + 1;

    [MethodImpl(NoInlining)]
    static long Planted(long x)
    {
        if (x < 0) Fail();
        long total = Cold(x) + Cold(x + 1) + Cold(x + 2) + Cold(x + 3);
        total += Guarded(total); // once
        for (int i = 0; i < 300; i++)
            total += Guarded(x + i); // planted
        return total;
    }

    static readonly Shape[] shapes = { new Disc(), new Disc(), new Disc() };

    [MethodImpl(NoInlining)]
    static long Virtual(long x)
    {
        for (int i = 0; i < 300; i++)
            x = shapes[i % 3].Area(x & 0xffff) + 1;
        return x;
    }

    static Func<long, long> step = x => x + 1;

    [MethodImpl(NoInlining)]
    static long Delegated(long x)
    {
        for (int i = 0; i < 300; i++)
            x = step(x & 0xffff);
        return x;
    }

    [MethodImpl(NoInlining)]
    static unsafe long Pointed(long x)
    {
        for (int i = 0; i < 300; i++)
            x = pointer(x & 0xffff);
        return x;
    }

    static unsafe delegate*<long, long> pointer = &Churn;

    [MethodImpl(NoInlining)] static long Last(long x) => Churn(Churn(x));
    static long Jump(long x) => Last(x & 0xffff);

    static int Step(int x) => Lane.Many(x);
    [MethodImpl(NoInlining)] static long Entry(long x) => Step((int)x);

    [MethodImpl(NoInlining)]
    static long Spin(long x)
    {
        for (int i = 0; i < 3_000_000; i++) x = Churn(x & 0xffff) + i;
        return x;
    }

    [MethodImpl(NoInlining)] static long Seldom(long x) => Spin(x) + Spin(x + 1) + 1;

    // A fault becomes an exception in a signal handler, on a small stack of its own.
    [MethodImpl(NoInlining)] static long Length(string text) => text.Length;
    static long Faults(long x)
    {
        try { return Length(null); }
        catch (NullReferenceException) { return x; }
    }

    // It counts CPU time, so that a busy machine gives as many samples as an idle one.
    static void Work(Func<long, long> work, int batch)
    {
        Process self = Process.GetCurrentProcess();
        TimeSpan end = self.TotalProcessorTime + TimeSpan.FromSeconds(0.8);
        for (; self.TotalProcessorTime < end; self.Refresh())
            for (int i = 0; i < batch; i++) work(i);
    }

    static void Main(string[] args)
    {
        First(1);
        var (work, batch) = args[0] switch
        {
            "planted" => (Planted, 2000),
            "virtual" => (Virtual, 2000),
            "delegate" => (Delegated, 2000),
            "pointer" => (Pointed, 2000),
            "jump" => (Jump, 300_000),
            "budget" => (Entry, 300_000),
            "seldom" => (Seldom, 1),
            _ => (new Func<long, long>(Faults), 500),
        };
        for (int round = 0; round < 3 && batch > 1; round++)
        {
            for (int i = 0; i < 100; i++) work(i);
            Tiering.Settle();
        }
        shapes[0] = shapes[1] = new Ring();
        step = Churn;
        var worker = new Thread(() => Work(work, batch));
        worker.Start();
        worker.Join();
        Console.WriteLine("done");
    }
}
