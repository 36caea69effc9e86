// Pairs of overloads that the JIT prints alike. With an argument, Main calls the second of each pair.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

enum Colour { Red }
struct Point { }

class Namesakes
{
    [MethodImpl(NoInlining)] static void ByEnum(int x) { }
    [MethodImpl(NoInlining)] static void ByEnum(Colour x) { }

    [MethodImpl(NoInlining)] static void ByElement(int[] x) { }
    [MethodImpl(NoInlining)] static void ByElement(Colour[] x) { }

    [MethodImpl(NoInlining)] static void ByReference(out string x) => x = null;
    [MethodImpl(NoInlining)] static void ByReference(out Point x) => x = default;

    [MethodImpl(NoInlining)] static void ByParameter<T>(Point x) { }
    [MethodImpl(NoInlining)] static void ByParameter<T>(T y) { }

    [MethodImpl(NoInlining)] public static explicit operator int(Namesakes x) => 0;
    [MethodImpl(NoInlining)] public static explicit operator Colour(Namesakes x) => Colour.Red;

    static int Main(string[] args)
    {
        if (args.Length == 0)
        {
            ByEnum(1);
            ByElement(new int[1]);
            ByReference(out string _);
            ByParameter<Point>(x: default);
            return (int)new Namesakes();
        }
        ByEnum(Colour.Red);
        ByElement(new Colour[1]);
        ByReference(out Point _);
        ByParameter<Point>(y: default);
        return (int)(Colour)new Namesakes();
    }
}
