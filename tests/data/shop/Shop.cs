// The source that new.yaml refers to. It is never compiled.
namespace Shop;

class Cart
{
    public int Total()
    {
        int sum = 0;
        foreach (var item in items)
            sum += item.Price() + Tax.Rate(item);
        Log.Write(sum);
        return sum;
    }

    //
    //
    // Far from every call, so no page has this line.
    //
    //
    //
    //
    public void Clear() => Log.Write(0);
}
