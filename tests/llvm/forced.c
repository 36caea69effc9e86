/* One always_inline function makes its caller large. */
struct list {
    unsigned *items, used, room;
};

void grow(struct list *list);
void render(struct list *out, const unsigned *in, int count);

static inline void push(struct list *list, unsigned value)
{
    if (list->used == list->room)
        grow(list);
    list->items[list->used++] = value;
}

__attribute__((always_inline)) static inline unsigned mask(unsigned value)
{
    return value >> (value & 3);
}

#define PUSH_THREE(value) (push(list, value), push(list + 1, (value) + 1), push(list + 2, (value) + 2))

__attribute__((always_inline)) static inline void step(struct list *list, unsigned value)
{
    PUSH_THREE(value * 3);
    PUSH_THREE(value);
    list->used += mask(value);
}

#define PASS                                                                                                 \
    for (int i = 0; i < count; i++)                                                                          \
        step(out, in[i]);

void render(struct list *out, const unsigned *in, int count)
{
    PASS PASS PASS PASS PASS PASS PASS PASS
}
