// Methods that the JIT names otherwise than their source does.
using System;
using System.Collections.Generic;
using System.Linq.Expressions;
using System.Threading.Tasks;

class Box<T>
{
    public int Size(int x) => x + 1;
}

static class Spellings
{
    public static int Twice(int x) => 2 * x;

    static async Task<int> Load(int x)
    {
        await Task.CompletedTask;
        return Twice(x);
    }

    static IEnumerable<int> Items(int x)
    {
        yield return Twice(x);
    }

    static void Main(string[] arguments)
    {
        int n = arguments.Length + 1;
        Expression<Func<int, int>> tree = x => Twice(x) + 1;
        int sum = Load(n).Result + tree.Compile()(n);
        foreach (int item in Items(n))
            sum += item;
        Console.WriteLine(sum + new Box<int>().Size(n) + new Box<long>().Size(n) + new Box<string>().Size(n));
    }
}
