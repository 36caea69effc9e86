// A small web service. It prints its address, and serves orders as JSON until it is stopped.
using System;
using System.Linq;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Http;
using Microsoft.Extensions.Hosting;
using Microsoft.Extensions.Logging;

static class Service
{
    static void Main()
    {
        var builder = WebApplication.CreateSlimBuilder();
        builder.Logging.ClearProviders();
        var app = builder.Build();
        var orders = Order.Make(20);
        app.MapGet("/orders/{least:int}", (int least) => orders.Where(o => o.Lines.Count >= least).Take(3));
        app.Urls.Add("http://127.0.0.1:0");
        app.Start();
        Console.WriteLine(app.Urls.Single());
        app.WaitForShutdown();
    }
}
