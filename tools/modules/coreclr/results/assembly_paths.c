#include "assembly_paths.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "coreclr/names/naming.h"
#include "coreclr/names/types.h"
#include "coreclr/symbols/pdb_copy.h"
#include "file_stamp.h"

/* A module may have several, since the runtime or a profiler may replace the IL of a method. */
struct mapping {
    uintptr_t start, end;
    const struct mapping *older;
    char path[]; /* empty if no file is mapped */
};

/* The newest mapping of each module is the handle, under an id that is made of the module and its name. */
static struct permanent mappings = {.is_small = true};

/* Reads /proc/self/maps as far as an address. Returns NULL if memory ran out. */
static struct mapping *find_mapping(uintptr_t address)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    char *line = NULL, *rest = NULL;
    size_t capacity = 0;
    uintptr_t start = 0, end = 0;
    while (maps && end <= address && getline(&line, &capacity, maps) > 0) {
        start = strtoull(line, &rest, 16);
        end = strtoull(rest + 1, &rest, 16);
    }
    bool is_found = start <= address && address < end;
    const char *path = is_found ? rest + strcspn(rest, "/\n") : "";
    size_t length = strcspn(path, "\n");
    struct mapping *mapping = calloc(1, sizeof *mapping + length + 1);
    if (mapping) {
        mapping->start = is_found ? start : 0;
        mapping->end = is_found ? end : UINTPTR_MAX;
        memcpy(mapping->path, path, length);
    }
    free(line);
    if (maps)
        fclose(maps);
    return mapping;
}

/* After an assembly is unloaded, another of the same name may get both its handle and its addresses. */
static bool is_still_mapped(const struct mapping *mapping)
{
    char link[sizeof "/proc/self/map_files/0123456789abcdef-0123456789abcdef"], target[PATH_MAX];
    snprintf(link, sizeof link, "/proc/self/map_files/%" PRIxPTR "-%" PRIxPTR, mapping->start, mapping->end);
    ssize_t length = readlink(link, target, sizeof target - 1);
    target[length < 0 ? 0 : length] = '\0';
    return strcmp(target, mapping->path) == 0;
}

static bool is_same(const struct mapping *a, const struct mapping *b)
{
    return a->start == b->start && a->end == b->end && strcmp(a->path, b->path) == 0;
}

static void journal_mapping(struct session *session, const struct mapping *mapping, const char *assembly,
                            uint64_t module_id)
{
    static const char deleted[] = " (deleted)";
    char path[PATH_MAX];
    size_t length = strnlen(mapping->path, sizeof path - 1);
    bool is_deleted =
        length > strlen(deleted) && strcmp(mapping->path + length - strlen(deleted), deleted) == 0;
    snprintf(path, sizeof path, "%.*s", (int)(length - (is_deleted ? strlen(deleted) : 0)), mapping->path);

    struct stat status;
    struct event event = {
        .kind = PROCESS_CODE_FILE,
        .flags = (uint32_t)module_id,
        .stamp = !is_deleted && stat(path, &status) == 0 ? file_stamp(&status) : 0,
    };
    if (event.stamp)
        pdb_copy_make(session->run, path, event.stamp);
    struct batch batch = {0};
    batch_add(&batch, event, (const char *[EVENT_TEXTS]){assembly, path});
    journal_append(&session->journal, &batch);
}

static void journal_file(struct compilation *compilation, struct method *method, const char *assembly)
{
    struct methods *methods = &compilation->methods;
    uintptr_t address = (uintptr_t)method->il;
    uint64_t module_id = id_with_text((uintptr_t)method->module, assembly);
    const struct mapping *newest = permanent_handle(&mappings, module_id), *known = newest;
    while (known && (address < known->start || address >= known->end))
        known = known->older;
    if (known && (naming_is_permanent(methods, method) || is_still_mapped(known)))
        return;

    struct mapping *mapping = find_mapping(address);
    if (mapping && !(known && is_same(known, mapping))) {
        journal_mapping(compilation->session, mapping, assembly, module_id);
        mapping->older = newest;
        if (permanent_add(&mappings, mapping, module_id, NULL))
            return;
    }
    free(mapping);
}

void assemblies_journal_file(struct compilation *compilation, struct method *method)
{
    struct method_notes *notes = naming_notes(&compilation->methods, method);
    const char *assembly = naming_assembly(&compilation->methods, method);
    if (!assembly || !method->il || method_has_generated_il(method) || notes->has_journalled_file)
        return;
    journal_file(compilation, method, assembly);
    notes->has_journalled_file = true;
}
