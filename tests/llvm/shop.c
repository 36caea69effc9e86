/* Calls whose inlining is easy to get wrong. Only `tick` is defined elsewhere. */
int tick(int value);
int scale(int price);
int total(int first, int second);
int checkout(int price);
int weigh(int mode, int value);
int ship(int value);
int countdown(int value);
int launch(int value);

int scale(int price)
{
    return 3 * tick(price);
}

int total(int first, int second)
{
    return scale(first) ^ scale(second);
}

int checkout(int price)
{
    return total(price, 2) + 1;
}

#define FOUR_TICKS(value) tick(tick(tick(tick(value))))

int weigh(int mode, int value)
{
    return mode ? FOUR_TICKS(FOUR_TICKS(FOUR_TICKS(FOUR_TICKS(value)))) : value;
}

struct parcel {
    int mode;
    int (*price)(int);
};

static void pack(struct parcel *parcel)
{
    *parcel = (struct parcel){0, scale};
}

/* LLVM looks at this twice. Only the second time does it know the mode, and what `price` is. */
int ship(int value)
{
    struct parcel parcel;
    pack(&parcel);
    return weigh(parcel.mode, value) + parcel.price(value);
}

int countdown(int value)
{
    return value ? countdown(tick(value)) * countdown(value - 1) : 1;
}

/* Unrolling makes two calls of one, and only one of those is cheap. */
static int weigh_both(int mode, int value)
{
#pragma clang loop unroll(full)
    for (int i = 0; i < 2; i++)
        value = weigh(mode - i, value);
    return value;
}

int launch(int value)
{
    return weigh_both(1, countdown(value)) + weigh_both(value, 0);
}
