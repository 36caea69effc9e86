#include "report/timing/size_text.h"

#include <inttypes.h>

#include "base/text.h"

enum { SHOWN_FILES = 8 };

static void print_sizes(FILE *out, uint64_t before, uint64_t after)
{
    fprintf(out, "%" PRIu64 " -> %" PRIu64 " bytes (%+" PRId64, before, after, (int64_t)(after - before));
    if (before && after)
        fprintf(out, ", %+.2f%%", 100 * ((double)after / (double)before - 1));
    fputs(")\n", out);
}

void size_print_files(FILE *out, const struct built_files *files)
{
    LOCAL_STRINGS(strings);
    if (!files->count) {
        fputs("The two builds gave the same files.\n", out);
        return;
    }
    fprintf(out, "Code in %s: ",
            files->count == 1 ? escaped(strings, files->items->path)
                              : strings_format(strings, "the %zu files that differ", files->count));
    print_sizes(out, built_files_size(files, OLD), built_files_size(files, NEW));
    for (size_t i = 0; files->count > 1 && i < files->count && i < SHOWN_FILES; i++) {
        const struct built_file *file = &files->items[i];
        fprintf(out, "  %s: ", escaped(strings, file->path));
        print_sizes(out, file->versions[OLD].size, file->versions[NEW].size);
    }
    if (files->count > SHOWN_FILES)
        fprintf(out, "  and %s, which --json lists\n",
                counted(strings, files->count - SHOWN_FILES, "other file"));
}

void size_json_files(struct json *json, const struct built_files *files)
{
    static const char *const keys[SIDES] = {"size_before", "size_after"};
    json_begin_array(json, "files");
    for (size_t i = 0; i < files->count; i++) {
        const struct built_file *file = &files->items[i];
        json_begin_object(json, NULL);
        json_text(json, "path", file->path);
        for (enum side side = OLD; side < SIDES; side++)
            json_integer_or_null(json, keys[side], file->versions[side].exists,
                                 (int64_t)file->versions[side].size);
        json_end_object(json);
    }
    json_end_array(json);
}
