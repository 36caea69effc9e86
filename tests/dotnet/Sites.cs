// Call sites of each kind that the module must tell apart. Each root is NoInlining, so it is compiled alone.
using System;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

interface IShape { int Area(); }
sealed class Square : IShape { public int Area() => 4; }
sealed class Disc : IShape { public int Area() => 3; }
struct Dot : IShape { public int Size; public int Area() => Size; }

static class Sites
{
    static int Small(int x) => x * 3 + 1;

    static int Seven() => 7;

    [MethodImpl(AggressiveInlining)]
    static int Eager(int x) => x ^ 0x55;

    [MethodImpl(NoInlining)]
    static int Never(int x) => x + 2;

    static int Over(int x) => x + 11;

    static int Over(string text) => text.Length;

    static int Large(int x)
    {
        for (int i = 0; i < x; i++)
        {
            x = x * 31 + (x >> 3) - (x >> 7) * 17 + (x & 0x1234) - (x | 0x4321) + x % 1000003;
            x = x * 37 + (x >> 5) - (x >> 9) * 19 + (x & 0x2345) - (x | 0x5432) + x % 1000033;
            x = x * 41 + (x >> 2) - (x >> 6) * 23 + (x & 0x3456) - (x | 0x6543) + x % 1000037;
            x = x * 43 + (x >> 4) - (x >> 8) * 29 + (x & 0x4567) - (x | 0x7654) + x % 1000039;
            x = Small(x) & 7;
        }
        return x;
    }

    static IShape MakeSquare() => new Square();

    static IShape MakeDisc() => new Disc();

    [MethodImpl(NoInlining)]
    static int Twice(int x) => Small(x) + Small(x + 1);

    [MethodImpl(NoInlining)]
    static int Leaves() => Seven() + Seven() + Seven();

    [MethodImpl(NoInlining)]
    static int TwoEager(int x) => Eager(x) + Eager(x + 1);

    [MethodImpl(NoInlining)]
    static int TwoLarge(int x) => Large(x) + Large(x + 1) + 1;

    [MethodImpl(NoInlining)]
    static int Refusing(int x) => Never(x) + 1;

    [MethodImpl(NoInlining)]
    static int Overloads(int x) => Over(x) + Over("four");

    [MethodImpl(NoInlining)]
    static int Direct(int x) => ((IShape)new Square()).Area() + ((IShape)(object)new Dot { Size = x }).Area();

    [MethodImpl(NoInlining)]
    static int Late(IShape any) => any.Area() + MakeSquare().Area() + any.Area() + MakeSquare().Area() + MakeDisc().Area();

    // With tiering, the loop is replaced on the stack, and by then has a profile.
    [MethodImpl(NoInlining)]
    static int Loop(IShape any)
    {
        int sum = 0;
        for (int i = 0; i < 300_000; i++)
            sum += any.Area();
        return sum;
    }

    static void Main(string[] args)
    {
        int x = args.Length + 1;
        Console.WriteLine(Twice(x) + Leaves() + TwoEager(x) + TwoLarge(x) + Refusing(x) + Overloads(x) + Direct(x) +
                          Late(new Disc()));
        if (args.Length > 0)
            Console.WriteLine(Loop(new Square()));
    }
}
