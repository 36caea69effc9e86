// Calls that share their callee, their root and their offset, and namesakes of their callee.
using System;
using System.Runtime.CompilerServices;

static class Util { public static int Calc(int x) => x + 5; }
namespace Lib { static class Util { public static int Calc(int x) => x + 6; } }

class Shape { public virtual int Area(int x) => x * x; }
class Square : Shape { public override int Area(int x) => x * 4; }

static class Paths
{
    static int Leaf(int x) => x * 3 + 1;
    static int Left(int x) => Leaf(x) + 1;
    static int Right(int x) => Leaf(x) - 1;
    static int Generic<T>(int x) where T : struct => Leaf(x);

    // Too large to be inlined unless forced, and the first then reveals a call of the second.
    static int Large(int x) => Large(x, 2) + x / 3 + x / 5 + x / 7 + x / 11 + x / 13 + x / 17 + x / 19 + x / 23 + x / 29 + x / 31 + x / 37 + x / 41 + x / 43 + x / 47 + x / 53 + x / 59 + x / 61 + x / 67 + x / 71 + x / 73 + x / 79 + x / 83 + x / 89 + x / 97 + x / 101 + x / 103;
    static int Large(int x, int y) => x + y;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Hot(int x) => Leaf(x) ^ Left(x) ^ Right(x) ^ Right(x + 1) ^ Generic<int>(x) ^ Generic<long>(x)
        ^ Util.Calc(x) ^ Lib.Util.Calc(x) ^ Large(x);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Measure(Shape shape) => shape.Area(3);

    static void Main(string[] arguments)
    {
        Console.WriteLine(Hot(7));
        var shape = new Shape();
        for (int round = 0; round < 20 * arguments.Length; round++)
        {
            for (int i = 0; i < 200; i++) Measure(shape);
            System.Threading.Thread.Sleep(20);
        }
    }
}
