// The program of the stored recordings. They identify its methods, so it must not change.
using System.Runtime.CompilerServices;

interface IPrice { int Of(int count); }

class Plain : IPrice { public int Of(int count) => count * 3; }

class Bulk : IPrice { public int Of(int count) => count * 2; }

static class Shop
{
    static int Tax(int amount) => amount / 5;

    static int Gross(int amount) => amount + Tax(amount);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Round(int amount) => amount & ~1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Total(IPrice price, int count) => Round(Gross(price.Of(count)));

    static int Main()
    {
        IPrice plain = new Plain(), bulk = new Bulk();
        for (int round = 0; round < 20; round++)
        {
            for (int i = 0; i < 40; i++)
                Total(i == 0 ? bulk : plain, i);
            System.Threading.Thread.Sleep(20);
        }
        return 0;
    }
}
