// Groups, sorts and joins orders with LINQ.
using System;
using System.Linq;

static class Workload
{
    public static Func<long> Make()
    {
        var orders = Order.Make(700);
        return () => {
            var top = orders.Where(o => o.Paid).SelectMany(o => o.Lines).GroupBy(l => l.Sku)
                .Select(g => (g.Key, Total: g.Sum(l => l.Quantity * l.Price))).OrderByDescending(x => x.Total).ThenBy(x => x.Key, StringComparer.Ordinal).ToList();
            int tags = orders.SelectMany(o => o.Tags).Distinct().Count();
            int pairs = orders.Join(orders, a => a.Customer, b => b.Customer, (a, b) => a.Id < b.Id).Count(x => x);
            return (long)top[0].Total + tags + pairs;
        };
    }
}
