/*
 * The reader of ReadyToRun images, on kinds that .NET does not ship. tests/dotnet/precompiled.sh compares it
 * with the runtime on those that it does.
 *
 * The images are the fuzzer's seeds. Crossgen2 10.0.12 made them from tests/data/precompiled/App.cs, with -O:
 *     bubble.dll                --inputbubble --inputbubbleref Lib.dll --compilebubblegenerics
 *     references.dll            --opt-cross-module '*' --non-local-generics-module App
 *     cold.dll                  --hot-cold-splitting
 *     composite.dll, part.dll   --composite
 */
#include <criterion/criterion.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"
#include "hosts/dotnet/symbols/assembly.h"
#include "hosts/dotnet/symbols/precompiled.h"
#include "lib/scripts.h"

TestSuite(precompiled, .init = enter_scratch, .fini = leave_scratch, .timeout = 60);

#define IMAGE(name) SAMPLES_DIR "/../../fuzz/precompiled/" name

enum { LARGEST_IMAGE = 8192 };

static const char *or_unknown(const char *text)
{
    return text ? text : "?";
}

/* The expected text has a line for each stretch of code, in the order of the file. */
static void assert_code(const char *path, const char *expected)
{
    struct precompiled *image = precompiled_open(path);
    cr_assert_not_null(image);
    struct text_stream text;
    FILE *out = text_stream_open(&text);
    enum precompiled_kind before = PRECOMPILED_UNKNOWN;
    for (uint64_t offset = 0; offset < LARGEST_IMAGE; offset++) {
        struct precompiled_code code = precompiled_find(image, offset);
        if (code.kind == PRECOMPILED_THUNK && before != PRECOMPILED_THUNK)
            fputs("thunks\n", out);
        if (code.kind == PRECOMPILED_METHOD && code.part_start == offset)
            fprintf(out, "%s %08x %s%s%s\n", or_unknown(code.assembly), code.token, or_unknown(code.name),
                    code.is_funclet ? " funclet" : "", code.is_cold ? " cold" : "");
        before = code.kind;
    }
    char *found = text_stream_close(&text);
    cr_assert_str_eq(found, expected);
    free(found);
    precompiled_free(image);
}

/* Copies an image, and adds 1 to the byte that `choose` points to. */
static void copy_changed(const char *from, const char *to, const uint8_t *(*choose)(const struct assembly *))
{
    struct assembly *assembly = assembly_open(from);
    cr_assert_not_null(assembly);
    char bytes[LARGEST_IMAGE];
    memcpy(bytes, assembly->file.at, assembly->file.left);
    if (choose)
        bytes[choose(assembly) - assembly->file.at]++;
    write_file(to, (struct span){bytes, assembly->file.left});
    assembly_free(assembly);
}

static const uint8_t *build_id(const struct assembly *assembly)
{
    return metadata_guid(&assembly->metadata, 1).at;
}

static const uint8_t *format_version(const struct assembly *assembly)
{
    return assembly->native_header.at + 4;
}

#define OWN_METHODS "App 06000001 App:Guard\nApp 06000001 App:Guard funclet\nApp 06000002 App:Instantiate\n"

Test(precompiled, a_method_of_the_version_bubble_is_named_from_its_own_assembly)
{
    assert_code(IMAGE("bubble.dll"), OWN_METHODS "Lib 06000001 Shelf.Box`1:Same\n"
                                                 "Lib 06000002 Shelf.Box`1+Lid:Open\n"
                                                 "thunks\n");
}

Test(precompiled, a_missing_assembly_or_another_build_of_it_gives_no_name)
{
    static const char expected[] = OWN_METHODS "Lib 06000001 ?\nLib 06000002 ?\nthunks\n";
    copy_changed(IMAGE("bubble.dll"), "App.dll", NULL);
    assert_code("App.dll", expected);
    copy_changed(IMAGE("Lib.dll"), "Lib.dll", build_id);
    assert_code("App.dll", expected);
}

Test(precompiled, a_method_from_outside_the_bubble_has_a_name_but_no_token)
{
    assert_code(IMAGE("references.dll"), OWN_METHODS "Lib 00000000 Shelf.Box`1:Same\n"
                                                     "System.Private.CoreLib 00000000 System.String:Create\n"
                                                     "Lib 00000000 Shelf.Box`1+Lid:Open\n"
                                                     "thunks\n");
}

Test(precompiled, cold_code_belongs_to_its_method)
{
    assert_code(IMAGE("cold.dll"), "App 06000001 App:Guard\n"
                                   "App 06000002 App:Instantiate\n"
                                   "thunks\n"
                                   "App 06000001 App:Guard cold\n"
                                   "App 06000001 App:Guard cold\n");
}

Test(precompiled, a_method_ends_with_its_last_funclet)
{
    enum { PUSH_RBP = 0x55 };
    struct precompiled *image = precompiled_open(IMAGE("bubble.dll"));
    struct precompiled_code body = {0};
    for (uint64_t offset = 0; offset < LARGEST_IMAGE && body.kind != PRECOMPILED_METHOD; offset++)
        body = precompiled_find(image, offset);
    cr_assert_eq(cursor_number_at(body.part, 0, 1), PUSH_RBP);

    struct precompiled_code funclet = precompiled_find(image, body.start + body.size - 1);
    cr_assert(funclet.is_funclet);
    cr_assert_eq(funclet.start, body.start);
    cr_assert_eq(funclet.part_start, body.start + body.part.left);
    cr_assert_eq(body.size, body.part.left + funclet.part.left);
    cr_assert_neq(precompiled_find(image, body.start + body.size).token, body.token);
    precompiled_free(image);
}

Test(precompiled, other_files_are_not_known)
{
    copy_changed(IMAGE("bubble.dll"), "newer.dll", format_version);
    write_file("empty.dll", (struct span){"", 0});
    cr_assert_eq(mkfifo("pipe.dll", 0600), 0);
    static const char *const paths[] = {
        IMAGE("composite.dll"), IMAGE("part.dll"), IMAGE("Lib.dll"), "newer.dll", "empty.dll", "pipe.dll",
        "missing.dll"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        cr_assert_null(precompiled_open(paths[i]), "%s", paths[i]);
    cr_assert_eq(precompiled_find(NULL, 0).kind, PRECOMPILED_UNKNOWN);
}
