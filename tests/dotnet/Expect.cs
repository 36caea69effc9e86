// The callees of a hot loop. With REGRESSED defined, two of them gain a line that stops them from being inlined.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;

interface IShape
{
    int Area();
}

class Square : IShape
{
    public int Area() => 4;
}

static class Mesh
{
#if REGRESSED
    static int Earlier() => 0;
#endif

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static int Shift(int a)
    {
#if REGRESSED
        try { a += Earlier(); } catch (OverflowException) { }
#endif
        return a >> 1;
    }

    static int Scale(int a)
    {
#if REGRESSED
        try { a += Earlier(); } catch (OverflowException) { }
#endif
        return a * 3;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Log(int a) => a;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Reject() => throw new ArgumentException();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void ThrowIfNegative(int a)
    {
        if (a < 0)
            throw new ArgumentException();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Serve()
    {
        while (true)
            if (Log(1) == 0)
                throw new ArgumentException();
    }

    static Func<int, int> twice = a => 2 * a;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Sum(IShape shape, int count)
    {
        int sum = 0;
        for (int i = 0; i < count; i++)
        {
            sum += Scale(i) + Log(i) + shape.Area() + twice(i);
            ThrowIfNegative(Shift(i));
            if (sum == -1)
                Reject();
            if (sum == -2)
                Serve();
        }
        return sum;
    }

    static int Main(string[] args)
    {
        Sum(new Square(), int.Parse(args[0]));
        while (Environment.GetEnvironmentVariable("SPIN") != null && Process.GetCurrentProcess().TotalProcessorTime.TotalSeconds < 1)
            Sum(new Square(), 10_000_000);
        Console.WriteLine("done");
        return args.Length > 1 ? 7 : 0;
    }
}
