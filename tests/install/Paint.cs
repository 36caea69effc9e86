// A hot call that the JIT does not inline.
var pixels = new byte[100_000];
new Random(1).NextBytes(pixels);
long total = 0;
for (int frame = 0; frame < 5000; frame++)
    total += Image.Draw(pixels, (Mode)args.Length);
Console.WriteLine(total);

enum Mode { Multiply, Screen, Overlay, Dodge, Burn }

static class Image
{
    public static int Draw(byte[] pixels, Mode mode)
    {
        int sum = 0;
        foreach (byte pixel in pixels)
            sum += Pixel.Blend(mode, pixel, 200);
        return sum;
    }
}

static class Pixel
{
    public static int Blend(Mode mode, int a, int b) => mode switch
    {
        Mode.Multiply => a * b >> 8,
        Mode.Screen => 255 - (255 - a) * (255 - b) / 255,
        Mode.Overlay => a < 128 ? 2 * a * b / 255 : 255 - 2 * (255 - a) * (255 - b) / 255,
        Mode.Dodge => b == 255 ? 255 : a * 255 / (255 - b),
        Mode.Burn => b == 0 ? 0 : 255 - (255 - a) * 255 / b,
        _ => throw new ArgumentException($"unknown mode {mode} for {a} and {b}"),
    };
}
