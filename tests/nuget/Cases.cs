// Benchmarks whose time is in known places. Any method called Slow must stay out of every report.
using System.Runtime.CompilerServices;
using BenchmarkDotNet.Attributes;
using BenchmarkDotNet.Running;

BenchmarkSwitcher.FromAssembly(typeof(Cases).Assembly).Run(args);

public static class Work
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Left(int sum) { for (int i = 0; i < 20_000_000; i++) sum = sum * 3 + i; return sum; }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Right(int sum) { for (int i = 0; i < 20_000_000; i++) sum = sum * 5 + i; return sum; }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Slow(int sum) { for (int i = 0; i < 30_000_000; i++) sum = sum * 7 + i; return sum; }
}

// The job makes one call in each iteration, and three iterations to warm up.
[MemoryDiagnoser]
public class Cases
{
    const int WarmUpCalls = 3;
    int calls;

    [GlobalSetup]
    public void Prepare() => Work.Slow(1);

    [IterationSetup]
    public void PrepareIteration() => Work.Slow(2);

    [Benchmark]
    [Arguments("left")]
    [Arguments("a \"right\" one")]
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public int[] Run(string side)
    {
        int sum = calls++ < WarmUpCalls ? Work.Slow(3) : side == "left" ? Work.Left(4) : Work.Right(5);
        return new[] { Tiny(sum) };
    }

    [Benchmark]
    public async Task<int> Elsewhere() => await Task.Run(() => Work.Left(6) + 1);

    static int Tiny(int value) => value + 1;
}
