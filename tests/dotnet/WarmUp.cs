// Two loops that are optimised, by on-stack replacement, only if they are long. Their lengths are the arguments.
// The program fails if Bug is inlined, which loses its frame.
using System.Diagnostics;
using System.Runtime.CompilerServices;

static class WarmUp
{
    static int total;
    static bool lostFrame;

    static void Before() => total++;
    static void After() => total++;
    static void Bug() => total += Look();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Look()
    {
        if (total % 10000 < 3)
            lostFrame |= new StackFrame(1).GetMethod().Name != nameof(Bug);
        return 1;
    }

    static void Innocent(int count)
    {
        for (int i = 0; i < count; i++)
            Before();
    }

    static void Guilty(int count)
    {
        for (int i = 0; i < count; i++)
        {
            Before();
            Bug();
            After();
        }
    }

    static int Main(string[] arguments)
    {
        Innocent(int.Parse(arguments[0]));
        Guilty(int.Parse(arguments[1]));
        return lostFrame ? 1 : 0;
    }
}
