// The second assembly of Lines.cs.
public static class Library
{
#if !REBUILT
    public static int Add(int a, int b) => a + b;
#else
    public static int Add(int a, int b) => b + a;
#endif

    public static T First<T>(T[] items) => items[0];
}
