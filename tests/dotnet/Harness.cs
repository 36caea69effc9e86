// Stands in for BenchmarkDotNet: it builds, starts a process for each case, deletes the build, and logs as that does.
// It prints figures that follow from what was inlined, and measures nothing. Its assembly must have that name.
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;

static class Probe
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Both() => new StackFrame(0).GetMethod().Name != nameof(Both);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Gain() => new StackFrame(0).GetMethod().Name != nameof(Gain);
}

static class Harness
{
    static readonly string[] Sizes = { "1", "2" };

    static string Setting(string name) => Environment.GetEnvironmentVariable(name);

    // A veto of Gain makes the first case twice as fast. One of Both makes it four times as fast, and the second half.
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    static void Measure(string size)
    {
        bool both = Probe.Both(), gain = Probe.Gain();
        if (size == Setting("FAILING_CASE") || (!gain && size == Setting("BROKEN_BY_GAIN")))
            return;
        int nanoseconds = size == "1" ? 4000 / (both ? 1 : 4) / (gain ? 1 : 2) : both ? 100 : 200;
        Console.WriteLine("// Job: Short\n\nWorkloadWarmup   1: 10 op, 99.00 ns, 9.9 ns/op\n");
        Console.WriteLine("WorkloadActual   1: 10 op, 77.00 ns, 7.7 ns/op\n");
        Console.WriteLine($"WorkloadResult   1: 10 op, {10 * nanoseconds}.00 ns, {nanoseconds} ns/op");
        if (Setting("NO_MEMORY") == null)
            Console.WriteLine($"// GC:  0 0 0 {(size == "1" && gain ? 240 : 0)} 10");
    }

    static int RunChild(string size)
    {
        Console.WriteLine("// BeforeAnythingElse");
        File.AppendAllText(Setting("LOG"), "case\n");
        if (Setting("OF_JOB") != "set" || !File.Exists("../../../../data"))
            return 3;
        if (Setting("NEEDS_HOST") != null && !File.Exists("../../../../host"))
            return 4;
        // Each case leaves a file behind, and fails if it finds its own from an earlier run.
        File.Open($"left-by-{size}", FileMode.CreateNew).Dispose();
        Measure(size);
        return 0;
    }

    static void StartChild(string folder, string size)
    {
        var start = new ProcessStartInfo(Environment.ProcessPath) { WorkingDirectory = folder };
        foreach (string word in new[] { "BenchmarkDotNet.dll", "--anonymousPipes", "7", "8", "--benchmarkName",
                                        $"Sums.Add(Size: {size})", "--job", "Short", "--benchmarkId", size })
            start.ArgumentList.Add(word);
        start.Environment["OF_JOB"] = "set";
        Process.Start(start).WaitForExit();
    }

    static int Main(string[] args)
    {
        if (args.Contains("--benchmarkId"))
            return RunChild(args[^1]);
        Console.WriteLine("// ***** BenchmarkRunner: Start   *****");
        File.AppendAllText(Setting("LOG"), "build\n");
        File.WriteAllText("project/host", "");
        string folder = Directory.CreateDirectory("project/Job-1/bin/Release/net").FullName;
        foreach (string file in Directory.GetFiles(AppContext.BaseDirectory, "BenchmarkDotNet.*"))
            File.Copy(file, Path.Combine(folder, Path.GetFileName(file)));
        foreach (string size in Sizes)
        {
            Console.WriteLine($"// Benchmark: Sums.Add: Short(LaunchCount=1) [Size={size}]");
            if (args.Contains("--inProcess"))
                Measure(size);
            else
                StartChild(folder, size);
        }
        Directory.Delete("project/Job-1", true);
        File.Delete("project/host");
        return 0;
    }
}
