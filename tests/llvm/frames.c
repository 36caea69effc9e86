/* Any two of these buffers fit in a frame of 1,000 bytes, and all three do not. */
void fill(char *buffer);
void serve(void);

static void note(void)
{
    fill(0);
}

static void inner(void)
{
    char buffer[400];
    note();
    fill(buffer);
}

static void outer(void)
{
    char buffer[400];
    fill(buffer);
    inner();
    fill(buffer);
}

void serve(void)
{
    char buffer[400];
    fill(buffer);
    outer();
    note();
    fill(buffer);
}
