// A logger that names its caller by looking one frame up, which goes wrong if the JIT inlines that caller.
// The argument chooses the scenario; the program fails if the logger was wrong.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;

static class Log
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static string Caller() => new StackFrame(1).GetMethod().Name;
}

static class Orders
{
    public static bool Submit() => Log.Caller() == "Submit";

    public static bool Place() => Submit();

    public static bool Cancel() => Log.Caller() == "Cancel";
}

static partial class App
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static bool Checkout() => Orders.Place();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static bool Retry() => Orders.Submit();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static bool Refund() => Orders.Cancel();

    static partial void OtherWork();

    static int Main(string[] arguments)
    {
        switch (arguments[0])
        {
        case "retry":
            if (!Checkout() | !Retry())
                Environment.FailFast("the logger named the wrong caller");
            return 0;
        case "refund":
            return Checkout() | Refund() ? 0 : 1;
        default:
            OtherWork();
            return Checkout() ? 0 : 1;
        }
    }
}
