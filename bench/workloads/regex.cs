// Searches a log with three regular expressions.
using System;
using System.Text;
using System.Text.RegularExpressions;

static class Workload
{
    public static Func<long> Make()
    {
        var b = new StringBuilder();
        foreach (var o in Order.Make(120))
            b.Append($"{o.Placed:yyyy-MM-dd HH:mm:ss} 10.{o.Id % 250}.{o.Id % 99}.7 user{o.Id}@shop.example GET /orders/{o.Lines[0].Sku}?q={o.Lines.Count} \"{o.Customer}\"\n");
        string log = b.ToString();
        var patterns = new[] { new Regex(@"[\w.+-]+@[\w.-]+\.\w+"), new Regex(@"(?:(?:25[0-5]|2[0-4]\d|[01]?\d\d?)\.){3}\d+"),
            new Regex(@"^(\d{4})-(\d\d)-(\d\d) .*?(GET|POST) (\S+) ""([^""]*)""", RegexOptions.Multiline) };
        return () => { long n = 0; foreach (var p in patterns) for (var m = p.Match(log); m.Success; m = m.NextMatch()) n += m.Length; return n; };
    }
}
