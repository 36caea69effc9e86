// A miscompile in .NET 8, 9 and 10, after dotnet/runtime#133714. The call of Settle must throw before it does anything,
// which leaves 7 in the basket. Once it is inlined, its store to the basket runs before the null check.
using System;
using System.Runtime.CompilerServices;

struct Basket
{
    public int Apples, Pears;
}

sealed class Till
{
    public int Receipt = 31;

    public int Settle(ref Basket basket)
    {
        basket = default;
        return Receipt;
    }
}

static class NullOrder
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Pay(Till till)
    {
        Basket basket;
        basket.Apples = 3;
        basket.Pears = 4;
        try
        {
            return till.Settle(ref basket);
        }
        catch (NullReferenceException)
        {
            return basket.Apples + basket.Pears;
        }
    }

    static int Main()
    {
        int left = Pay(null);
        Console.WriteLine(left + " left in the basket");
        return left == 7 ? 0 : 1;
    }
}
