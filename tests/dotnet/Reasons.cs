// One call for each common reason not to inline, for reasons.sh. Site.X is the root that calls Callee.X.
// A pair named X and XCured shows a refusal and the cure that `inlay explain` gives for it.
using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Shape { public virtual int Area() => 1; public virtual int Size<T>() => 1; }
class Square : Shape { public override int Area() => 2; }
sealed class Circle : Shape { public override int Area() => 3; }
struct Pair { public long First, Second; }
struct Names { public string First, Second, Third; }
static class Shared<T> { public static int Count; public static int Read() => Count; public static void Write(int n) => Count = n; }

static unsafe class Callee
{
    public static int Total;
    public static Pair Origin;
    public static Names Known;
    [MethodImpl(NoInlining)] public static int Opaque(int n) => n;
    [MethodImpl(NoInlining)] public static void Keep(ref Names names) { }
    [MethodImpl(NoInlining)] public static int Wide(int a, int b, int c, int d, int e, int f, int g, int h, int i,
        int j, int k, int l, int m, int n, int o, int p, int q, int r) => a;

    public static int Large(int n)
    {
        if (n >= 0)
            return n;
        Total += Opaque(1); Total += Opaque(2); Total += Opaque(3); Total += Opaque(4); Total += Opaque(5);
        Total += Opaque(1); Total += Opaque(2); Total += Opaque(3); Total += Opaque(4); Total += Opaque(5);
        return Total;
    }

    public static int LargeCured(int n) => n >= 0 ? n : Large(n);

    [MethodImpl(AggressiveInlining)]
    public static int LargeMarked(int n)
    {
        Total += Opaque(1); Total += Opaque(2); Total += Opaque(3); Total += Opaque(4); Total += Opaque(5);
        Total += Opaque(1); Total += Opaque(2); Total += Opaque(3); Total += Opaque(4); Total += Opaque(n);
        return Total;
    }

    public static int Unprofitable(int n) => Opaque(n) + Opaque(n + 1) + Opaque(n + 2) + Opaque(n + 3) + Opaque(n + 4);

    [MethodImpl(AggressiveInlining)]
    public static int UnprofitableCured(int n) => Opaque(n) + Opaque(n + 1) + Opaque(n + 2) + Opaque(n + 3) + Opaque(n + 4);

    public static int Blocks(int n)
    {
        if (Total == 1) return 3;
        if (Total == 5) return 1;
        if (Total == 9) return 4;
        if (Total == 20) return 7;
        return Total == 40 ? n : 0;
    }

    public static int Stack(int n) => Wide(n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n);
    public static Pair StaticStruct() => Origin;
    public static ref readonly Pair StaticStructCured() => ref Origin;
    public static void Throws() => throw new InvalidOperationException();
    public static int InCatch(int n) => n + 1;
    public static bool InFilter(int n) => n > 0;
    public static void Rare() { Names names = default; Keep(ref names); }
    [MethodImpl(NoInlining)] public static int Marked(int n) => n;
    [MethodImpl(Synchronized)] public static int Locked(int n) => n;
    public static int Catches(int n) { try { return Opaque(n); } catch (Exception) { return 0; } }
    public static int CatchesCured(int n) => n == 0 ? 0 : Catches(n);
    public static int Finally(int n) { try { return Opaque(n); } finally { Total++; } }
    public static int Recursive(int n) => n == 0 ? 0 : Recursive(n - 1) + 1;
    public static int StackSmall(int n) { byte* bytes = stackalloc byte[32]; return bytes[n]; }
    public static int StackLarge(int n) { byte* bytes = stackalloc byte[33]; return bytes[n]; }
    public static int StackUnknown(int n) { byte* bytes = stackalloc byte[n]; return *bytes; }
    public static int Pinned(int[] items) { fixed (int* first = &items[0]) return *first; }
    public static int Arguments(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l,
        int m, int n, int o, int p, int q, int r, int s, int t, int u, int v, int w, int x, int y, int z,
        int a2, int b2, int c2, int d2, int e2, int f2, int g2) => a;
    public static int Arguments32(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l,
        int m, int n, int o, int p, int q, int r, int s, int t, int u, int v, int w, int x, int y, int z,
        int a2, int b2, int c2, int d2, int e2, int f2) => a;
    public static int Deep<T>(int n) where T : struct => Deep<ValueTuple<T>>(n) + 1;
}

static unsafe class Site
{
    public static int Large(int n) => Callee.Large(n) + 1;
    public static int LargeCured(int n) => Callee.LargeCured(n) + 1;
    public static int LargeMarked(int n) => Callee.LargeMarked(n) + 1;
    public static int Unprofitable(int n) => Callee.Unprofitable(n) + 1;
    public static int UnprofitableCured(int n) => Callee.UnprofitableCured(n) + 1;
    public static int Blocks(int n) => Callee.Blocks(n) + 1;
    public static int Stack(int n) => Callee.Stack(n) + 1;
    public static long StaticStruct() => Callee.StaticStruct().First;
    public static long StaticStructCured() => Callee.StaticStructCured().First;
    public static int Throws(int n) { if (n < 0) Callee.Throws(); return n; }
    public static int InCatch(int n) { try { return Callee.Opaque(n); } catch (Exception) { return Callee.InCatch(n); } }
    public static int InFilter(int n) { try { return Callee.Opaque(n); } catch (Exception) when (Callee.InFilter(n)) { return 0; } }
    public static int Rare(int n) { if (n < 0) { Callee.Rare(); throw new InvalidOperationException(); } return n; }
    public static int Marked(int n) => Callee.Marked(n) + 1;
    public static int Locked(int n) => Callee.Locked(n) + 1;
    public static int Catches(int n) => Callee.Catches(n) + 1;
    public static int CatchesCured(int n) => Callee.CatchesCured(n) + 1;
    public static int Finally(int n) => Callee.Finally(n) + 1;
    public static int Recursive(int n) => n == 0 ? 0 : Recursive(n - 1) + 1;
    public static int TailRecursive(int n) => n == 0 ? 0 : TailRecursive(n - 1);
    public static int StackSmall(int n) => Callee.StackSmall(n) + 1;
    public static int StackLarge(int n) => Callee.StackLarge(n) + 1;
    public static int StackUnknown(int n) => Callee.StackUnknown(n) + 1;
    public static int StackInLoop(int n) { while (n > 0) n -= Callee.StackSmall(n); return n; }
    public static int Pinned(int[] items) { try { return Callee.Pinned(items); } finally { Callee.Total++; } }
    public static int Arguments(int n) => 1 + Callee.Arguments(n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
        n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n);
    public static int Arguments32(int n) => 1 + Callee.Arguments32(n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
        n, n, n, n, n, n, n, n, n, n, n, n, n, n, n);
    public static int Deep(int n) => Callee.Deep<int>(n) + 1;
    public static int Virtual(Square shape) => shape.Area() + 1;
    public static int VirtualCured(Circle shape) => shape.Area() + 1;
    public static int GenericVirtual(Shape shape) => shape.Size<int>() + 1;
    public static int Delegate(Func<int> function) => function() + 1;
    public static int Pointer(delegate*<int> function) => function() + 1;
    public static int SharedRead() => Shared<string>.Read() + 1;
    public static int SharedReadCured() => Shared<int>.Read() + 1;
    public static int SharedWrite(int n) { Shared<string>.Write(n); return n; }
}

static class Program
{
    static void Main()
    {
        foreach (MethodInfo site in typeof(Site).GetMethods(BindingFlags.Public | BindingFlags.Static))
            RuntimeHelpers.PrepareMethod(site.MethodHandle);
    }
}
