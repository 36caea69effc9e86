// What this inlines depends on the instruction sets, and its async methods have two forms under DOTNET_RuntimeAsync.
using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics.X86;
using System.Threading.Tasks;

static class Conditions
{
    static int Wide(int number) => number + 256;
    static int Narrow(int number) => number + 128;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int BySet(int number) => Avx2.IsSupported ? Wide(number) : Narrow(number);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int ByWidth(int number) => Vector<byte>.Count > 16 ? Wide(number) : Narrow(number);

    static async Task<int> Inner(int number)
    {
        await Task.Yield();
        return Narrow(number);
    }

    static async ValueTask<T> Generic<T>(T value)
    {
        await Task.Yield();
        return value;
    }

    static async Task<int> Outer(int number) => Wide(await Inner(number)) + await Generic(number);

    static void Main(string[] args) =>
        Console.WriteLine(args.Length == 0 ? BySet(0) + ByWidth(0)
                                           : Outer(1).Result + Inner(2).Result + Generic(3).AsTask().Result);
}
