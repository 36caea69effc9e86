#include "hosts/dotnet/listings.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/names/names.h"

#define HEADING "; Assembly listing for method "

const char *dotnet_listings_path(struct strings *strings, const struct run *run)
{
    return strings_format(strings, "%s/listings.txt", run->folder);
}

/* The JIT splits its list at spaces. */
static void print_pattern(FILE *out, const char *name)
{
    LOCAL_STRINGS(strings);
    for (const char *at = name_without_type_arguments(strings, name); *at; at++)
        fputc(*at == ' ' ? '?' : *at, out);
    fputc(' ', out);
}

const char *dotnet_listing_patterns(struct strings *strings, const struct run_request *request)
{
    struct text_stream patterns;
    FILE *out = text_stream_open(&patterns);
    for (size_t i = 0; i < request->disassembled_count; i++)
        if (request->disassembled[i].name)
            print_pattern(out, request->disassembled[i].name);
    return strings_keep(strings, text_stream_close(&patterns));
}

/* A heading has the method's name, and then the kind of compilation, such as "(Instrumented Tier1)". */
static bool is_heading_of(const char *heading, const inlay_entry *root)
{
    size_t length = strlen(root->name);
    if (strncmp(heading, root->name, length) != 0 || strncmp(heading + length, " (", 2) != 0)
        return false;
    const char *kind = heading + length;
    return (!strstr(kind, "Tier0") || strstr(kind, "FullOpts")) &&
           !strstr(kind, "OSR") == !(root->variant & INLAY_VARIANT_OSR) &&
           !strstr(kind, "Instrumented") == !(root->variant & INLAY_VARIANT_INSTRUMENTED);
}

char *dotnet_listing_read(FILE *listings, const inlay_entry *root)
{
    struct text_stream code;
    FILE *out = NULL;
    bool is_wanted = false;
    char *line = NULL;
    size_t capacity = 0;
    while (root->name && getline(&line, &capacity, listings) > 0) {
        line[strcspn(line, "\r\n")] = '\0';
        if (strncmp(line, HEADING, strlen(HEADING)) == 0) {
            is_wanted = is_heading_of(line + strlen(HEADING), root);
            if (is_wanted && out)
                free(text_stream_close(&code));
            if (is_wanted)
                out = text_stream_open(&code);
        } else if (is_wanted && line[0] != ';' && line[strspn(line, " \t")]) {
            fprintf(out, "%s\n", line);
        }
    }
    free(line);
    return out ? text_stream_close(&code) : NULL;
}

char *dotnet_listing(const struct run *run, const inlay_entry *root)
{
    LOCAL_STRINGS(strings);
    FILE *listings = fopen(dotnet_listings_path(strings, run), "re");
    char *code = listings ? dotnet_listing_read(listings, root) : NULL;
    if (listings)
        fclose(listings);
    return code;
}
