// Calls that only an exact rule can tell apart: one callee through two parents, twice in one, and namesakes.
using System;
using System.Runtime.CompilerServices;

static class Util { public static int Calc(int x) => x * 5; }
namespace Lib { static class Util { public static int Calc(int x) => x * 7; } }

static class Marks
{
    [MethodImpl(MethodImplOptions.NoInlining)] static int Work(int x) => x;

    static int Leaf(int x) => x * 3 + 1;
    static long Leaf(long x) => x * 9;
    static int Left(int x) => Leaf(x) + 1;
    static int Right(int x) => Leaf(x) - 1;
    static int Both(int x) => Left(x) + Right(x);

    // The JIT finds this unprofitable by itself.
    static int Large(int x) => x < 0 ? Work(x) + Work(x) + Work(x) + Work(x) + Work(x) : x * x % 7;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long Hot(int x) =>
        Left(x) ^ Right(x) ^ Right(x + 1) ^ Both(x) ^ Leaf(x) ^ Leaf((long)x) ^ Util.Calc(x) ^ Lib.Util.Calc(x) ^
        Large(x) ^ Large(x + 1);

    static void Main(string[] arguments) => Console.WriteLine(Hot(arguments.Length) + Left(arguments.Length));
}
