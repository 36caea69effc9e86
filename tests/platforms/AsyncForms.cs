// Methods that return tasks, compiled with runtime-async.
using System;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

interface ISource
{
    Task<int> Read(int x);
}

sealed class Source : ISource
{
    public async Task<int> Read(int x) => x + 2;
}

interface ISizer
{
    int Size<T>(T x);
}

sealed class Sizer : ISizer
{
    public int Size<T>(T x) => 4;
}

struct Boxed : IComparable
{
    public int Value;
    public int CompareTo(object other) => Value;
}

static class AsyncForms
{
    static int cleanups;

    static async Task<int> Ready(int x) => x + 1;

    // It is not async, but the runtime compiles a second form of it from the same IL for those who await it.
    static Task<int> Forward(int x) => Ready(x);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static async Task<int> Wait(int x)
    {
        if (x % 64 == 0)
            await Task.Yield();
        return x;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static async Task<int> Nested(int x) => await Wait(x) + 1;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static async Task<int> Guarded(int x)
    {
        try { return await Wait(x); }
        finally { cleanups++; }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static async Task<int> Awaits(int x) => await Ready(x) + await Forward(x) + await Nested(x) + await Guarded(x);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static async Task<int> AwaitsTwice(int x) => await Ready(x) * await Ready(x + 1).ConfigureAwait(false);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static async Task<int> AwaitsInTry(int x)
    {
        try { return await Nested(x); }
        catch (InvalidOperationException) { return -1; }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static async Task<int> AwaitsVirtual(int x) => await ((ISource)new Source()).Read(x);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Blocks(int x) => Forward(x).Result;

    // The cure of "has await".
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static Task<int> Cured(int x) => x % 64 == 0 ? Wait(x) : Task.FromResult(x);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static async Task<int> AwaitsCured(int x) => await Cured(x) + 1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int GenericVirtual(int x) => ((ISizer)new Sizer()).Size(x);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Unboxes(int x) => ((IComparable)new Boxed { Value = x }).CompareTo(null);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Stores(object[] items, object item)
    {
        items[0] = item;
        if (!RuntimeHelpers.IsReferenceOrContainsReferences<int>())
            items[1] = item;
        return items.Length;
    }

    static async Task Main(string[] args)
    {
        long sum = 0;
        for (int i = 0; i < int.Parse(args[0]); i++)
        {
            int x = i % 100;
            sum += await Awaits(x) + await AwaitsTwice(x) + await AwaitsInTry(x) + await AwaitsVirtual(x);
            sum += await AwaitsCured(x) + Blocks(x) + GenericVirtual(x) + Unboxes(x) + Stores(new object[2], "");
        }
        Console.WriteLine($"{sum} {cleanups}");
    }
}
