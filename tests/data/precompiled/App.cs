// The images in tests/fuzz/precompiled/ are made from this. tests/command/precompiled_test.c says how.
using System;
using Shelf;

struct Point { }

static class App
{
    static int Guard(int divisor)
    {
        if (divisor > 100)
            throw new ArgumentException();
        try { return 10 / divisor; }
        catch (DivideByZeroException) { return -1; }
    }

    static object Instantiate()
    {
        Box<Point>.Same(default);
        Box<Point>.Lid.Open<Point[,]>(null);
        return string.Create(1, new Point(), null);
    }
}
