// One call for each common reason not to inline, for reasons.sh. Site.X is the root that calls Callee.X.
// A pair named X and XCured shows a refusal and the cure that `inlay explain` gives for it.
using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Shape { public virtual int Area() => 1; }
class Square : Shape { public override int Area() => 2; }
sealed class Circle : Shape { public override int Area() => 3; }
interface IFunction { int Invoke(); }
struct One : IFunction { public int Invoke() => 1; }
struct Pair { public int First, Second; }

static unsafe class Callee
{
    public static int Total;
    public static Pair Origin;
    [MethodImpl(NoInlining)] public static int Opaque(int n) => n;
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

    public static int Unprofitable(int n) => Total += Opaque(Total) + Opaque(Total) + Opaque(Total) + Opaque(Total);

    [MethodImpl(AggressiveInlining)]
    public static int UnprofitableCured(int n) => Total += Opaque(Total) + Opaque(Total) + Opaque(Total) + Opaque(Total);

    public static int Blocks(Pair pair)
    {
        if (pair.First < 0) return 1;
        if (pair.Second > 9) return 2;
        if (pair.First == 3) return 3;
        return pair.Second == 5 ? 4 : 0;
    }

    public static int Stack(int n) => Wide(n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n);
    public static Pair StaticStruct() => Origin;
    public static ref readonly Pair StaticStructCured() => ref Origin;
    public static void Throws() => throw new InvalidOperationException();
    public static int InCatch(int n) => n + 1;
    public static bool InFilter(int n) => n > 0;
    [MethodImpl(NoInlining)] public static int Marked(int n) => n;
    [MethodImpl(Synchronized)] public static int Locked(int n) => n;
    public static int Catches(int n) { try { return Opaque(n); } catch (Exception) { return 0; } }
    public static int CatchesCured(int n) => n == 0 ? 0 : Catches(n);
    [MethodImpl(AggressiveInlining)]
    public static int Finally(int n) { try { return Opaque(n); } finally { Total++; } }
    public static int StackSmall(int n) { byte* bytes = stackalloc byte[32]; return bytes[n]; }
    public static int StackLarge(int n) { byte* bytes = stackalloc byte[33]; return bytes[n]; }
    public static int StackUnknown(int n) { byte* bytes = stackalloc byte[n]; return *bytes; }
    public static int Arguments(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l,
        int m, int n, int o, int p, int q, int r, int s, int t, int u, int v, int w, int x, int y, int z,
        int a2, int b2, int c2, int d2, int e2, int f2, int g2) => a;
    public static int Arguments32(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l,
        int m, int n, int o, int p, int q, int r, int s, int t, int u, int v, int w, int x, int y, int z,
        int a2, int b2, int c2, int d2, int e2, int f2) => a;
    public static int Deep<T>(int n) where T : struct => Deep<ValueTuple<T>>(n) + 1;
}

// Trees of forced inlines that are large enough to reach the root's limits.
static class Tree
{
    [MethodImpl(AggressiveInlining)]
    static int Leaf(int n) => n < 0 ? n : (n ^ 1001) + (n ^ 1002) + (n ^ 1003) + (n ^ 1004) + (n ^ 1005) + (n ^ 1006);
    [MethodImpl(AggressiveInlining)] static int Four(int n) => Leaf(Leaf(Leaf(Leaf(n))));
    [MethodImpl(AggressiveInlining)] static int Sixteen(int n) => Four(Four(Four(Four(n))));
    [MethodImpl(AggressiveInlining)] static int SixtyFour(int n) => Sixteen(Sixteen(Sixteen(Sixteen(n))));
    public static int Wrapper(int n) => SixtyFour(n);
    [MethodImpl(AggressiveInlining)] public static int ForcedWrapper(int n) => SixtyFour(n);

    [MethodImpl(AggressiveInlining)]
    static Pair Mix(Pair pair)
    {
        int first = pair.First, second = pair.Second, sum = first + second, product = first * second;
        return new Pair { First = sum * product + first, Second = sum + product + second };
    }

    [MethodImpl(AggressiveInlining)] static Pair Mix6(Pair pair) => Mix(Mix(Mix(Mix(Mix(Mix(pair))))));
    [MethodImpl(AggressiveInlining)]
    public static Pair Mix36(Pair pair) => Mix6(Mix6(Mix6(Mix6(Mix6(Mix6(pair))))));
    [MethodImpl(AggressiveInlining)] public static Pair Mix108(Pair pair) => Mix36(Mix36(Mix36(pair)));
}

static unsafe class Site
{
    public static int Large(int n) => Callee.Large(n) + 1;
    public static int LargeCured(int n) => Callee.LargeCured(n) + 1;
    public static int LargeMarked(int n) => Callee.LargeMarked(n) + 1;
    public static int Unprofitable(int n) => Callee.Unprofitable(n) + 1;
    public static int UnprofitableCured(int n) => Callee.UnprofitableCured(n) + 1;
    public static int Blocks(Pair pair, int n) { while (n > 0) n -= Callee.Blocks(pair); return n; }
    public static int Stack(int n) => Callee.Stack(n) + 1;
    public static int StaticStruct() => Callee.StaticStruct().First;
    public static int StaticStructCured() => Callee.StaticStructCured().First;
    public static int Throws(int n) { if (n < 0) Callee.Throws(); return n; }
    public static int InCatch(int n) { try { return Callee.Opaque(n); } catch (Exception) { return Callee.InCatch(n); } }
    public static int InFilter(int n) { try { return Callee.Opaque(n); } catch (Exception) when (Callee.InFilter(n)) { return 0; } }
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
    public static int Arguments(int n) => 1 + Callee.Arguments(n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
        n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n);
    public static int Arguments32(int n) => 1 + Callee.Arguments32(n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
        n, n, n, n, n, n, n, n, n, n, n, n, n, n, n);
    public static int Deep(int n) => Callee.Deep<int>(n) + 1;
    public static int Virtual(Square shape) => shape.Area() + 1;
    public static int VirtualCured(Circle shape) => shape.Area() + 1;
    public static int Delegate(Func<int> function) => function() + 1;
    public static int DelegateCured() => Apply(new One()) + 1;
    static int Apply<T>(T function) where T : IFunction => function.Invoke();
    public static int Budget(int n) => Tree.Wrapper(n) + 1;
    public static int BudgetCured(int n) => Tree.ForcedWrapper(n) + 1;
    public static int Locals(Pair pair) => Tree.Mix108(Tree.Mix108(Tree.Mix108(pair))).First;
    public static int LocalsCured(Pair pair) => Tree.Mix36(pair).First;
}

static class Program
{
    static void Main()
    {
        foreach (MethodInfo site in typeof(Site).GetMethods(BindingFlags.Public | BindingFlags.Static))
            RuntimeHelpers.PrepareMethod(site.MethodHandle);
    }
}
