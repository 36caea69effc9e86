/* A program that knows only the installed header. It is built as C and as C++. */
#include <inlay.h>

int main(int argc, char **argv)
{
    inlay_engine *engine = NULL;
    if (argc != 2 || inlay_open(&engine, argv[1], NULL, NULL) != INLAY_OK)
        return 2;

    inlay_method main_method = {0, inlay_name_hash("Demo.App:Main():int"), 0};
    inlay_method add = {0, inlay_name_hash("Demo.App:Add(int,int):int"), 0};
    inlay_context root = inlay_begin(engine, main_method, 0);
    printf("%s %u %u\n", inlay_version(), inlay_find(root, add, 5).verdict, inlay_find(root, add, 6).verdict);
    inlay_end(root);
    inlay_close(engine);
    return 0;
}
