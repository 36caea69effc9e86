// A hot loop whose callee is too large for the JIT to inline, although a constant makes most of it dead.
// With REBUILT defined, it has a method and a statement more, which moves every token and offset.
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

static class Pixel
{
#if REBUILT
    public static int Invert(int a) => 255 - a;
#endif

    static int Clamp(int a) => a > 255 ? 255 : a;

    static int Scale(int a, int b) => a * b >> 8;

    public static int Blend(int mode, int a, int b)
    {
#if REBUILT
        a &= 255;
#endif
        switch (mode)
        {
        case 0: return Clamp(a + b);
        case 1: return Clamp(Scale(a, b) + 16);
        case 2: return 255 - (255 - a) * (255 - b) / 255;
        case 3: return a < 128 ? 2 * a * b / 255 : 255 - 2 * (255 - a) * (255 - b) / 255;
        case 4: return b < 128 ? 2 * a * b / 255 : 255 - 2 * (255 - a) * (255 - b) / 255;
        case 5: return b == 255 ? 255 : a * 255 / (255 - b);
        case 6: return b == 0 ? 0 : 255 - (255 - a) * 255 / b;
        default: return a + b - 2 * a * b / 255;
        }
    }
}

static class Image
{
#if REBUILT
    static int Darkest(byte[] pixels) => pixels.Min(pixel => Pixel.Invert(pixel));
#endif

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Draw(byte[] pixels)
    {
        int sum = 0;
#if REBUILT
        sum += Pixel.Invert(pixels[0]);
#endif
        foreach (byte pixel in pixels)
            sum += Pixel.Blend(1, pixel, 200);
        return sum;
    }

    static int Half(int a) => a / 2;

    static async Task<int> Preview(byte[] pixels)
    {
        await Task.CompletedTask;
        Func<int, int> first = a => Half(a) + 1, second = a => Half(a) + 2;
        return Half(first(pixels[9]) + second(pixels[99]));
    }

    static void Main()
    {
        var pixels = new byte[4096];
        for (int i = 0; i < pixels.Length; i++)
            pixels[i] = (byte)i;
        Console.WriteLine(Draw(pixels));
        Console.WriteLine(Preview(pixels).Result);
    }
}
