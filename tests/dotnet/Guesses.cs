// Guarded devirtualization: what the JIT guesses depends on the warm-up, which the argument chooses.
using System;
using System.Runtime.CompilerServices;

interface IFare { int Price(int km); }
sealed class Trial : IFare { public int Price(int km) => 0; }
sealed class Metered : IFare { public int Price(int km) => km * 2; }

sealed class Rare : IFare
{
    static Rare() => Console.WriteLine("Rare is initialised");
    public int Price(int km) => km * 3;
}

sealed class Minor<T> : IFare { public int Price(int km) => km; }

// Once Shared is inlined, the fallback of the guard also calls Pool.Rent directly, at the same offset.
abstract class PoolBase
{
    static readonly Pool shared = new Pool();
    public static PoolBase Shared => shared;
    public abstract int Rent(int size);
}

sealed class Pool : PoolBase
{
    int unit = 3;

    public override int Rent(int size)
    {
        if (size < 0) size = -size * unit + unit / 3;
        if (size > 1000) size = size / unit + unit * 7;
        return size * unit + (size >> 3) + (size ^ unit) + size % 5;
    }
}

static class Guesses
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Bill(IFare fare)
    {
        int total = 0;
        for (int km = 0; km < 20; km++) total += fare.Price(km);
#if CHANGED
        total += fare.Price(1);
#endif
        return total;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Borrow(int size)
    {
        if (size == -5) Console.WriteLine();
        return PoolBase.Shared.Rent(size);
    }

    // With a loop and stackalloc, the JIT cannot replace it on the stack, and so optimises it at once.
    static int Scratch(int size)
    {
        Span<int> room = stackalloc int[size];
        for (int i = 0; i < size; i++) room[i] = Math.Max(2 * i, 1);
        return room[size - 1];
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static IFare MakeRare() => new Rare();

    // Reflection keeps the JIT from meeting the method, which is precompiled.
    static Func<int> Getter(string name) =>
        typeof(Version).GetProperty(name).GetMethod.CreateDelegate<Func<int>>(new Version(1, 2));

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Ask(Func<int> getter) => getter() + 1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Quote(IFare fare) => fare.Price(1);

    // So many classes that each is rare. They share their code, so the JIT meets none of them.
    static IFare[] MakeCrowd()
    {
        var crowd = new IFare[200];
        Type argument = typeof(string);
        for (int i = 0; i < crowd.Length; i++)
        {
            argument = i % 20 == 0 ? typeof(string).MakeArrayType(i / 20 + 2) : argument.MakeArrayType();
            crowd[i] = (IFare)Activator.CreateInstance(typeof(Minor<>).MakeGenericType(argument));
        }
        return crowd;
    }

    static void Main(string[] args)
    {
        if (args[0] == "loaded")
        {
            Type.GetType("Rare");
            Getter("Major")();
        }
        IFare[] crowd = args[0] is "crowd" or "crowd-loaded" ? MakeCrowd() : null;
        Func<int> getter = Getter(args[0] == "major" ? "Major" : "Minor");
        IFare fare = args[0] == "trial" ? new Trial() : args[0] == "rare" ? MakeRare() : new Metered();
        for (int round = 0; round < 4; round++)
        {
            for (int i = 0; i < 200; i++) { Bill(fare); Borrow(i); Ask(getter); }
            for (int i = 0; i < 200; i++) Quote(args[0] == "crowd" ? crowd[i] : fare);
            Tiering.Settle();
        }
        Console.WriteLine(Scratch(4));
    }
}
