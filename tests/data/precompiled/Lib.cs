// Generic methods that App.cs instantiates, so that their code is in App's image.
using System.Runtime.CompilerServices;

namespace Shelf;

public static class Box<T>
{
    [MethodImpl(MethodImplOptions.NoInlining)] public static T Same(T value) => value;

    public static class Lid
    {
        [MethodImpl(MethodImplOptions.NoInlining)] public static U Open<U>(U value) => value;
    }
}
