// A process that lives and ends in the way that its arguments say.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

static class Life
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void InParent() { }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void InChild() { }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void LastWords() => Console.WriteLine(Environment.ProcessId);

    static int Main(string[] args)
    {
        switch (args[0])
        {
        case "echo":
            Console.WriteLine("out " + Console.ReadLine());
            Console.Error.WriteLine("err");
            return int.Parse(args[1]);
        case "parent":
            InParent();
            var children = new[] { Process.Start(args[1], args[2..]), Process.Start(args[1], args[2..]) };
            Array.ForEach(children, child => child.WaitForExit());
            break;
        case "child":
            InChild();
            break;
        case "crash":
            LastWords();
            Environment.FailFast("on purpose");
            break;
        case "wait":
            using (PosixSignalRegistration.Create(PosixSignal.SIGHUP, _ => Environment.Exit(9)))
            {
                LastWords();
                Thread.Sleep(60_000);
            }
            break;
        }
        return 0;
    }
}
