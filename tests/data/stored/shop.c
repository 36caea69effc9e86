/* The program of the stored recordings of clang. They identify its functions, so it must not change. */
static int tax(int amount)
{
    return amount / 5;
}

int gross(int amount)
{
    return amount + tax(amount);
}

__attribute__((noinline)) int round_down(int amount)
{
    return amount & ~1;
}

int total(int count)
{
    return round_down(gross(count * 3));
}
