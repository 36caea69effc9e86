// Prints the runtime's inlining events as PerfView does, for event-log.sh, while some methods are compiled.
using System;
using System.Diagnostics.Tracing;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;

class Listener : EventListener
{
    const EventKeywords JitTracing = (EventKeywords)0x1000;
    public static readonly ManualResetEventSlim SawLast = new();

    protected override void OnEventSourceCreated(EventSource source)
    {
        if (source.Name == "Microsoft-Windows-DotNETRuntime")
            EnableEvents(source, EventLevel.Verbose, JitTracing);
    }

    protected override void OnEventWritten(EventWrittenEventArgs written)
    {
        if (written.PayloadNames.FirstOrDefault() != "MethodBeingCompiledNamespace")
            return;
        var fields = written.PayloadNames.Zip(written.Payload, (name, value) => $"{name}=\"{value}\"");
        Console.WriteLine($"{written.EventName} ThreadID=\"{written.OSThreadId}\" {string.Join(' ', fields)}");
        if (written.Payload[1].Equals(nameof(EventLog.Last)))
            SawLast.Set();
    }
}

static class EventLog
{
    static int Small() => 1;
    [MethodImpl(MethodImplOptions.NoInlining)] public static int Last() => Small();

    static void Main()
    {
        using var listener = new Listener();
        foreach (MethodInfo site in typeof(Site).GetMethods(BindingFlags.Public | BindingFlags.Static))
            RuntimeHelpers.PrepareMethod(site.MethodHandle);
        Last();
        if (!Listener.SawLast.Wait(TimeSpan.FromMinutes(1)))
            throw new TimeoutException("the last event never came");
    }
}
