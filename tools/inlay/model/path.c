#include "model/path.h"

#include "base/memory.h"

void path_append(struct call_path *path, const inlay_entry *step)
{
    path->steps = memory_grow(path->steps, path->count, &path->capacity, sizeof *step);
    path->steps[path->count++] = *step;
}

struct call_path path_to_node(struct method_index *script, inlay_node node)
{
    if (node == INLAY_SCRIPT)
        return (struct call_path){0};
    struct call_path path = path_to_node(script, inlay_node_parent(script->table, node));
    inlay_entry step = method_entry(script, node);
    path_append(&path, &step);
    return path;
}

void path_free(struct call_path *path)
{
    free(path->steps);
    *path = (struct call_path){0};
}
