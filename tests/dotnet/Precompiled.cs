// Prints where the runtime says that precompiled methods start, for precompiled.sh: the file, the offset in
// it, and the name without type arguments.
using System;
using System.Collections.Concurrent;
using System.Diagnostics.Tracing;
using System.IO;
using System.Linq;
using System.Threading;

class Listener : EventListener
{
    const EventKeywords CompilationDiagnostic = (EventKeywords)0x2000000000;
    public static readonly ConcurrentQueue<(ulong Address, string Name)> Methods = new();
    public static readonly ManualResetEventSlim SawLast = new();

    protected override void OnEventSourceCreated(EventSource source)
    {
        if (source.Name == "Microsoft-Windows-DotNETRuntime")
            EnableEvents(source, EventLevel.Verbose, CompilationDiagnostic);
    }

    protected override void OnEventWritten(EventWrittenEventArgs written)
    {
        if (written.EventName != "R2RGetEntryPoint")
            return;
        string type = (string)written.Payload[1], method = (string)written.Payload[2];
        ulong address = (ulong)written.Payload[4];
        if (address != 0)
            Methods.Enqueue((address, $"{type.Split('[')[0]}:{method}"));
        if (method == nameof(Version.TryParse) && type == typeof(Version).FullName)
            SawLast.Set();
    }
}

static class Precompiled
{
    static void Main()
    {
        using (new Listener()) {
            foreach (var pair in new[] { "b", "a" }.OrderBy(text => text).ToDictionary(text => text))
                GC.KeepAlive(pair.Key);
            Version.TryParse("1.0", out _);
            if (!Listener.SawLast.Wait(TimeSpan.FromMinutes(1)))
                throw new TimeoutException("the last event never came");
        }
        foreach (string line in File.ReadAllLines("/proc/self/maps")) {
            string[] fields = line.Split(' ', 6), range = fields[0].Split('-');
            ulong start = Convert.ToUInt64(range[0], 16), end = Convert.ToUInt64(range[1], 16);
            ulong offset = Convert.ToUInt64(fields[2], 16);
            foreach (var method in Listener.Methods.Where(each => each.Address >= start && each.Address < end))
                Console.WriteLine($"{fields[5].Trim()}\t{method.Address - start + offset}\t{method.Name}");
        }
    }
}
