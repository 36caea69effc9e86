// Orders, as data for the workloads. A program is this file, one workload, and Fixed.cs or Steady.cs.
using System;
using System.Collections.Generic;

public class Line
{
    public string Sku { get; set; }
    public int Quantity { get; set; }
    public double Price { get; set; }
}

public class Order
{
    public int Id { get; set; }
    public string Customer { get; set; }
    public bool Paid { get; set; }
    public DateTime Placed { get; set; }
    public List<string> Tags { get; set; }
    public List<Line> Lines { get; set; }

    public static List<Order> Make(int count)
    {
        var random = new Random(1);
        var all = new List<Order>();
        for (int i = 0; i < count; i++) {
            var order = new Order {
                Id = random.Next(1000000), Customer = "Customer " + random.Next(count / 4), Paid = random.Next(3) > 0,
                Placed = new DateTime(2020, 1, 1).AddSeconds(random.Next(100000000)), Tags = new(), Lines = new()
            };
            for (int j = random.Next(4); j > 0; j--)
                order.Tags.Add("tag" + random.Next(20));
            for (int j = 1 + random.Next(5); j > 0; j--)
                order.Lines.Add(new Line {
                    Sku = "SKU-" + random.Next(500), Quantity = 1 + random.Next(9), Price = random.Next(10000) / 100.0
                });
            all.Add(order);
        }
        return all;
    }
}
