// Names that are also wider patterns, and one callee that is reached through several callers.
#include <vector>

namespace shop
{
struct Vec {
    int x, y;
    Vec operator*(int k) const
    {
        return {x * k, y * k};
    }
    Vec &operator*=(int k)
    {
        return *this = {x * k, y + k};
    }
    int at(int i)
    {
        return i ? x : y;
    }
    int at(int i) const
    {
        return i ? y : x;
    }
};
} // namespace shop

int size(int a)
{
    return a * 5;
}
template <class T> T pick(T a, T b, bool c)
{
    return c ? a : b;
}

extern int (*hook)(int);
#define STEP(n) x = hook(x % n ? x * n : x / n);
int leaf(int x)
{
    STEP(3) STEP(5) STEP(7) STEP(11) STEP(13) STEP(17) STEP(19) STEP(23) STEP(29) STEP(31) return x;
}
static int left(int x)
{
    return leaf(x) + 1;
}
static int right(int x)
{
    return leaf(x) - 1;
}

int ops(int i, int *p, const std::vector<int> &all)
{
    shop::Vec a{i, 2};
    const shop::Vec b = a * 3;
    a *= 2;
    return a.at(i) + b.at(i) + size(i) + int(all.size()) + *pick(p, p + 1, i > 3) + pick(i, 2, i > 9) +
           left(i) + right(i + 1) + right(i + 2);
}
