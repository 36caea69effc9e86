// The demo's program. What it prints depends on whether Cart.Total is inlined into Shop.Checkout.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;

class Cart
{
    public int Count { get; } = 3;

    public int Price { get; } = 745;

    public int Total() => Price + Audit.Fee();
}

static class Audit
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Fee()
    {
        Console.WriteLine("Fee was called from " + new StackFrame(1).GetMethod().Name);
        return 5;
    }
}

static class Shop
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Checkout(Cart cart) => cart.Total() / cart.Count;

    static void Main() => Console.WriteLine(Checkout(new Cart()));
}
