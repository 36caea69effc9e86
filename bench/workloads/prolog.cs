// Reject never runs, but it is forced inline, so every call of Digit clears Reject's large buffer on entry.
using System;
using System.Runtime.CompilerServices;

static class Workload
{
    [InlineArray(128)] struct Details { string first; }

    [MethodImpl(MethodImplOptions.NoInlining)] static int Report(ref Details details) => details[0].Length;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static int Reject(int code)
    {
        Details details = default;
        details[0] = code.ToString();
        return Report(ref details);
    }

    [MethodImpl(MethodImplOptions.NoInlining)] static int Digit(int code) => code >= 0 ? code & 15 : Reject(code);

    public static Func<long> Make() => () => {
        long sum = 0;
        for (int i = 0; i < 20000; i++) sum += Digit(i);
        return sum;
    };
}
