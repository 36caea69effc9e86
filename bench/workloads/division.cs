// Nothing to gain: the time is one chain of divisions, each of which waits for the last, so the calls between them
// are free. The benchmark gives tune a veto of each to try. Once is called once, before the loop.
using System;
using System.Runtime.CompilerServices;

static class Workload
{
    static double First(double x, double y) => y / (y / (y / (y / (y / (y / (y / (y / (y / (y / (y / (y / x)))))))))));
    static double Second(double x, double y) => x / y / y / y / y / y / y / y / y / y / y / y / y / y / y;
    static double Third(double x, double y) => y / (y / (y / (y / (y / (y / x))))) / y / y / y / y / y / y / y;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static double Chain(double x, double y) => Third(Second(First(x, y), y), y);

    static int Once(int count) => count + 1;

    [MethodImpl(MethodImplOptions.NoInlining)] static int Start(int count) => Once(count);

    public static Func<long> Make()
    {
        int count = Start(1999);
        return () => {
            double x = 3;
            for (int i = 0; i < count; i++) x = Chain(x, 1.0000001);
            return (long)x;
        };
    }
}
