// Checksum is tiny, so the JIT gives it a tiny budget. It inlines Round by its own choice, and then has no budget left
// for the helpers below Round, although they ask to be inlined and would fold to almost nothing.
using System;
using System.Runtime.CompilerServices;

static class Word<T> where T : struct
{
    const MethodImplOptions Always = MethodImplOptions.AggressiveInlining;

    [MethodImpl(Always)]
    static T Add(T left, T right)
    {
        if (typeof(T) == typeof(sbyte)) return (T)(object)(sbyte)((sbyte)(object)left + (sbyte)(object)right);
        if (typeof(T) == typeof(ushort)) return (T)(object)(ushort)((ushort)(object)left + (ushort)(object)right);
        if (typeof(T) == typeof(uint)) return (T)(object)((uint)(object)left + (uint)(object)right);
        if (typeof(T) == typeof(ulong)) return (T)(object)((ulong)(object)left + (ulong)(object)right);
        if (typeof(T) == typeof(nint)) return (T)(object)((nint)(object)left + (nint)(object)right);
        if (typeof(T) == typeof(long)) return (T)(object)((long)(object)left + (long)(object)right);
        throw new NotSupportedException();
    }

    [MethodImpl(Always)] static T Add3(T sum, T key) => Add(Add(Add(sum, key), key), key);
    [MethodImpl(Always)] static T Add9(T sum, T key) => Add3(Add3(Add3(sum, key), key), key);
    [MethodImpl(Always)] static T Add27(T sum, T key) => Add9(Add9(Add9(sum, key), key), key);
    [MethodImpl(Always)] public static T Add81(T sum, T key) => Add27(Add27(Add27(sum, key), key), key);
}

static class Workload
{
    static long Round(long sum) => Word<long>.Add81(sum, 5);

    [MethodImpl(MethodImplOptions.NoInlining)] static long Checksum(long sum) => Round(sum);

    public static Func<long> Make() => () => {
        long sum = 0;
        for (int i = 0; i < 10000; i++) sum = Checksum(sum);
        return sum;
    };
}
