/* The rest of a program around shop.c. */
int checkout(int price);
int tick(int value);

__attribute__((noinline)) int tick(int value)
{
    static volatile int ticks;
    return value + ticks++;
}

int main(int argc, char **argv)
{
    (void)argv;
    return checkout(argc) == 0;
}
