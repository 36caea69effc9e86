// Two callees of a hot loop. With REGRESSED defined, one of them gains a line that stops it from being inlined.
using System;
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
    static int Sum(IShape shape, int count)
    {
        int sum = 0;
        for (int i = 0; i < count; i++)
            sum += Scale(i) + Log(i) + shape.Area();
        return sum;
    }

    static int Main(string[] args)
    {
        Sum(new Square(), int.Parse(args[0]));
        Console.WriteLine("done");
        return args.Length > 1 ? 7 : 0;
    }
}
