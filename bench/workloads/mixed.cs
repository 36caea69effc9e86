// Writes orders as JSON, reads them back, sums them with LINQ and searches the text with a regular expression.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.Json;
using System.Text.RegularExpressions;

static class Workload
{
    public static Func<long> Make()
    {
        var orders = Order.Make(100);
        var sku = new Regex(@"""Sku"":""SKU-(\d+)"",""Quantity"":([2-9]|1\b)");
        return () => {
            string json = JsonSerializer.Serialize(orders);
            var read = JsonSerializer.Deserialize<List<Order>>(json);
            var best = read.Where(o => o.Paid).SelectMany(o => o.Lines).GroupBy(l => l.Sku)
                .Select(g => (g.Key, Total: g.Sum(l => l.Quantity * l.Price)))
                .OrderByDescending(x => x.Total).ThenBy(x => x.Key, StringComparer.Ordinal).First();
            using var document = JsonDocument.Parse(json);
            int tags = document.RootElement.EnumerateArray().Sum(o => o.GetProperty("Tags").GetArrayLength());
            return (long)best.Total + tags + sku.Matches(json).Sum(m => int.Parse(m.Groups[1].Value));
        };
    }
}
