using System.IO;
using System.Threading;

static class Tiering
{
    // Waits for the background compiler, however busy the machine is: until every other thread is asleep.
    public static void Settle()
    {
        for (int quietLooks = 0; quietLooks < 2; Thread.Sleep(2))
            quietLooks = RunningThreads() == 1 ? quietLooks + 1 : 0;
    }

    static int RunningThreads()
    {
        int running = 0;
        foreach (string task in Directory.GetDirectories("/proc/self/task"))
        {
            try { running += File.ReadAllText(task + "/stat").Contains(") S ") ? 0 : 1; }
            catch (IOException) { } // It has ended.
        }
        return running;
    }
}
