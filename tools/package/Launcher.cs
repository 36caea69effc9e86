// A .NET tool must start as a managed program. This one replaces itself with the native command, which so keeps the
// process's number, streams and terminal, and gets its signals.
using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Runtime.Versioning;

static unsafe class Launcher
{
    const int ExitTrouble = 2, SIGPIPE = 13, SIG_DFL = 0;

    [DllImport("libc", SetLastError = true)]
    static extern int execv(string path, byte** arguments);

    [DllImport("libc")]
    static extern nint signal(int number, nint handler);

    static int Main(string[] arguments)
    {
        if (!OperatingSystem.IsLinux())
            return Fail("it runs only on Linux");
        string platform = Platform(), command = CommandIn(Path.Combine(AppContext.BaseDirectory, platform));
        if (!File.Exists(command))
        {
            var others = Directory.GetDirectories(AppContext.BaseDirectory).Where(folder => File.Exists(CommandIn(folder)));
            return Fail($"this package is for {string.Join(", ", others.Select(Path.GetFileName).Order())}, and not for {platform}");
        }

        AllowExecution(command);
        RemoveRuntimeEndpoints();
        signal(SIGPIPE, SIG_DFL); // the runtime ignores it, and the user's program would inherit that
        execv(command, OriginalArguments(command, arguments.Length));
        return Fail($"cannot run {command}: {Marshal.GetLastPInvokeErrorMessage()}");
    }

    static string CommandIn(string folder) => Path.Combine(folder, "bin", "inlay");

    // A runtime that a distribution built has an identifier of that distribution's, so this does not ask for it.
    static string Platform()
    {
        bool isMusl = !NativeLibrary.TryGetExport(NativeLibrary.GetMainProgramHandle(), "gnu_get_libc_version", out _);
        return $"linux-{(isMusl ? "musl-" : "")}{RuntimeInformation.ProcessArchitecture.ToString().ToLowerInvariant()}";
    }

    // NuGet does not keep a file's mode.
    [SupportedOSPlatform("linux")]
    static void AllowExecution(string command)
    {
        const UnixFileMode everyone = UnixFileMode.UserExecute | UnixFileMode.GroupExecute | UnixFileMode.OtherExecute;
        try
        {
            File.SetUnixFileMode(command, File.GetUnixFileMode(command) | everyone);
        }
        catch (Exception problem) when (problem is UnauthorizedAccessException or IOException)
        {
            // Another user installed it. If it cannot be run as it is, execv says so.
        }
    }

    // The runtime removes its pipes and its socket only when it exits.
    static void RemoveRuntimeEndpoints()
    {
        foreach (string prefix in new[] { "clr-debug-pipe", "dotnet-diagnostic" })
        {
            try
            {
                Array.ForEach(Directory.GetFiles(Path.GetTempPath(), $"{prefix}-{Environment.ProcessId}-*"), File.Delete);
            }
            catch (Exception problem) when (problem is UnauthorizedAccessException or IOException)
            {
                // The folder cannot be listed, or the file is left from another user's process of this number.
            }
        }
    }

    // The command, and the last arguments of this process. Those that Main gets have lost any bytes that are not UTF-8.
    static byte** OriginalArguments(string command, int count)
    {
        byte[] line = File.ReadAllBytes("/proc/self/cmdline");
        byte* words = (byte*)GCHandle.Alloc(line, GCHandleType.Pinned).AddrOfPinnedObject();
        int[] starts = Enumerable.Range(0, line.Length).Where(at => at == 0 || line[at - 1] == 0).TakeLast(count).ToArray();

        var list = (byte**)NativeMemory.AllocZeroed((nuint)count + 2, (nuint)sizeof(byte*));
        list[0] = (byte*)Marshal.StringToCoTaskMemUTF8(command);
        for (int i = 0; i < count; i++)
            list[i + 1] = words + starts[i];
        return list;
    }

    static int Fail(string message)
    {
        Console.Error.WriteLine($"inlay: {message}");
        return ExitTrouble;
    }
}
