// Writes orders with XmlWriter, and reads them with XmlReader.
using System;
using System.IO;
using System.Text;
using System.Xml;

static class Workload
{
    public static Func<long> Make()
    {
        var orders = Order.Make(120);
        return () => {
            var b = new StringBuilder();
            using (var w = XmlWriter.Create(b)) {
                w.WriteStartElement("orders");
                foreach (var o in orders) {
                    w.WriteStartElement("order"); w.WriteAttributeString("customer", o.Customer);
                    foreach (var t in o.Tags) w.WriteElementString("tag", t);
                    foreach (var l in o.Lines) { w.WriteStartElement("line"); w.WriteAttributeString("sku", l.Sku); w.WriteValue(l.Quantity); w.WriteEndElement(); }
                    w.WriteEndElement();
                }
            }
            long n = 0;
            using var r = XmlReader.Create(new StringReader(b.ToString()));
            while (r.Read()) { n += r.LocalName.Length + r.Value.Length; while (r.MoveToNextAttribute()) n += r.Value.Length; }
            return n;
        };
    }
}
