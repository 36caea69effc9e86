/* The readers of PDBs, on large and damaged files. tests/dotnet/lines.sh tests them on real programs. */
#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "coreclr/symbols/pdb_copy.h"
#include "file_stamp.h"
#include "hosts/dotnet/symbols/assembly_files.h"
#include "lib/scripts.h"

TestSuite(symbols, .init = enter_scratch, .fini = leave_scratch, .timeout = 60);

#define BYTES(text) text, sizeof(text) - 1

enum { TOKENS = 0x06000000 };

/* ---- Portable PDBs ---- */

static void put(FILE *out, uint64_t number, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        fputc((int)(number >> 8 * i & 0xff), out);
}

/* The blobs at 1 and 5 are parts of the name at 10, which is "/src/A.cs". */
static const char common_blobs[] = "\0\3src\4A.cs\4/\0\1\5";
enum { NAME_BLOB = 10, POINTS_BLOB = sizeof common_blobs };

/* It has one document. Its last method has these points, and is the MoveNext of its first. */
static struct pdb *make_pdb(uint32_t methods, const char *points, size_t points_size)
{
    enum { HEADER_SIZE = 64, ID_STREAM_SIZE = 32, BLOBS_SIZE = 128, WIDE_BLOBS = 4 };
    unsigned row = methods > UINT16_MAX ? 4 : 2, blob = row;
    struct text_stream file;
    FILE *out = text_stream_open(&file);
    fwrite(BYTES("BSJB\1\0\1\0\0\0\0\0\0\0\0\0\0\0\3\0"), 1, out);
    put(out, HEADER_SIZE, 4);
    put(out, ID_STREAM_SIZE, 4);
    fwrite(BYTES("#Pdb\0\0\0\0"), 1, out);
    put(out, HEADER_SIZE + ID_STREAM_SIZE, 4);
    put(out, BLOBS_SIZE, 4);
    fwrite(BYTES("#Blob\0\0\0"), 1, out);
    put(out, HEADER_SIZE + ID_STREAM_SIZE + BLOBS_SIZE, 4);
    put(out, 40 + (4 + 2 * blob) + methods * (2 + blob) + (row + 14) + 2 * row, 4);
    fwrite(BYTES("#~\0\0"), 1, out);
    fprintf(out, "%*s", ID_STREAM_SIZE, "id");

    char blobs[BLOBS_SIZE] = {[POINTS_BLOB] = (char)points_size};
    memcpy(blobs, common_blobs, sizeof common_blobs);
    memcpy(blobs + POINTS_BLOB + 1, points, points_size);
    fwrite(blobs, sizeof blobs, 1, out);

    put(out, (uint64_t)(blob == 4 ? WIDE_BLOBS : 0) << 48, 8);
    put(out, UINT64_C(0x47) << 48, 8); /* documents, methods, scopes and state machines */
    put(out, 0, 8);
    const uint32_t counts[] = {1, methods, 1, 1};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        put(out, counts[i], 4);
    put(out, NAME_BLOB, blob);
    put(out, 0, 4 + blob);
    for (uint32_t i = 1; i <= methods; i++) {
        put(out, i == methods, 2);
        put(out, i == methods ? POINTS_BLOB : 0, blob);
    }
    fprintf(out, "%*s", (int)row + 14, "scope");
    put(out, methods, row);
    put(out, 1, row);

    uint8_t *bytes = (uint8_t *)text_stream_close(&file);
    inlay_error error;
    struct pdb *pdb = pdb_open(bytes, file.size, &error);
    cr_assert(pdb, "%s", error.message);
    return pdb;
}

/* The examples of ECMA-335, II.23.2. */
Test(symbols, compressed_numbers_are_those_of_the_standard)
{
    static const uint8_t bytes[] = {0x7f, 0xae, 0x57, 0xdf, 0xff, 0xff, 0xff, 0x06, 0x7b, 0x80, 0x80,
                                    0x80, 0x01, 0xdf, 0xff, 0xff, 0xfe, 0xc0, 0x00, 0x00, 0x01, 0xe0};
    struct cursor cursor = {.at = bytes, .left = sizeof bytes};
    const uint32_t counts[] = {0x7f, 0x2e57, 0x1fffffff};
    const int32_t differences[] = {3, -3, 64, -8192, 268435455, -268435456};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        cr_expect_eq(metadata_unsigned(&cursor), counts[i]);
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        cr_expect_eq(metadata_signed(&cursor), differences[i]);
    cr_expect_not(cursor.failed);
    metadata_unsigned(&cursor);
    cr_expect(cursor.failed);
}

Test(symbols, lines_are_found_whatever_the_width_of_the_tables)
{
    const uint32_t sizes[] = {3, UINT16_MAX, UINT16_MAX + 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        /* Offset 0 is hidden, 2 is on line 20, 7 is hidden, and 9 is on line 17. */
        struct pdb *pdb = make_pdb(sizes[i], BYTES("\0"
                                                   "\0\0\0"
                                                   "\2\0\5\24\1"
                                                   "\5\0\0"
                                                   "\2\1\0\x7b\0"));
        const uint32_t last = TOKENS + sizes[i], lines[] = {0, 0, 20, 20, 20, 20, 20, 20, 20, 17, 17};
        for (uint32_t offset = 0; offset < COUNT_OF(lines); offset++)
            cr_expect_eq(pdb_place_at(pdb, last, offset).line, lines[offset], "at %u", offset);
        cr_expect_str_eq(pdb_definition(pdb, last).file, "/src/A.cs");
        cr_expect_eq(pdb_definition(pdb, last).line, 17);
        cr_expect_eq(pdb_definition(pdb, TOKENS + 1).line, 17);
        const uint32_t without_lines[] = {0, TOKENS, TOKENS + 2, last + 1, last + 0x04000000};
        for (size_t at = 0; at < COUNT_OF(without_lines); at++)
            cr_expect_null(pdb_definition(pdb, without_lines[at]).file);
        cr_expect_eq(pdb_damaged_token(pdb), 0);
        pdb_free(pdb);
    }
}

Test(symbols, a_damaged_method_has_no_lines_at_all)
{
    static const struct {
        const char *fault, *points;
        size_t size;
    } cases[] = {
        {"cut off", BYTES("\0\0\0\5\24\1\2\0")},
        {"a line before the first", BYTES("\0\0\0\5\2\1\2\0\5\x7b\0")},
        {"a document that does not exist", BYTES("\0\0\0\5\24\1\0\2\2\0\5\2\0")},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct pdb *pdb = make_pdb(2, cases[i].points, cases[i].size);
        cr_expect_null(pdb_place_at(pdb, TOKENS + 2, 0).file, "%s", cases[i].fault);
        cr_expect_eq(pdb_damaged_token(pdb), TOKENS + 2, "%s", cases[i].fault);
        pdb_free(pdb);
    }
}

/* ---- Assemblies ---- */

/* A build of tests/dotnet/LinesLibrary.cs with -debug:embedded. */
static uint8_t assembly[8192];
static size_t assembly_size;

/* How each of these entries of the debug directory goes on after its stamp. */
#define CODEVIEW_ENTRY "\0\1MP\2\0\0\0"
#define EMBEDDED_ENTRY "\0\1\0\1\x11\0\0\0"

static void load_assembly(void)
{
    FILE *file = fopen(SAMPLES_DIR "/../../fuzz/pe/embedded", "re");
    cr_assert(file);
    assembly_size = fread(assembly, 1, sizeof assembly, file);
    fclose(file);
}

static uint8_t *find(const char *bytes, size_t size)
{
    uint8_t *found = memmem(assembly, assembly_size, bytes, size);
    cr_assert(found);
    return found;
}

/* Returns the file's stamp. */
static uint32_t save_assembly(void)
{
    FILE *out = fopen("library.dll", "we");
    cr_assert(out);
    fwrite(assembly, 1, assembly_size, out);
    fclose(out);
    struct stat status;
    cr_assert_eq(stat("library.dll", &status), 0);
    return file_stamp(&status);
}

static void expect_line_as_loaded(uint32_t stamp, uint32_t line)
{
    struct assembly_files files = {.run = "."};
    struct pdb *pdb = assembly_files_get(&files, "library.dll", stamp).pdb;
    cr_expect_eq(pdb ? pdb_definition(pdb, TOKENS + 1).line : 0, line);
    assembly_files_close(&files);
}

/* Saves the assembly, looks for a line in it, and then loads the original again. */
static void expect_line(uint32_t line)
{
    expect_line_as_loaded(save_assembly(), line);
    load_assembly();
}

#define NO_LINES "inlay: warning: no source lines for library.dll: "

Test(symbols, each_fault_of_an_assembly_is_named)
{
    cr_redirect_stderr();
    load_assembly();
    expect_line(5);
    find(BYTES("RSDS"))[4] ^= 1;
    expect_line(0);
    find(BYTES(CODEVIEW_ENTRY))[-1] ^= 1;
    expect_line(0);
    find(BYTES("MPDB"))[4] ^= 1;
    expect_line(0);
    find(BYTES("MPDB"))[7] = 0xff;
    expect_line(0);
    assembly_size = (size_t)(find(BYTES(CODEVIEW_ENTRY)) - assembly);
    expect_line(0);
    fflush(stderr);
    /* clang-format off */
    cr_expect_stderr_eq_str(
        NO_LINES "its embedded PDB is from another build; build again, or copy the two files together\n"
        NO_LINES "its embedded PDB is from another build; build again, or copy the two files together\n"
        NO_LINES "cannot read its embedded PDB: it cannot be decompressed\n"
        NO_LINES "cannot read its embedded PDB: its header is damaged\n"
        NO_LINES "its debug directory is cut off\n");
    /* clang-format on */
}

Test(symbols, a_pdb_beside_the_assembly_must_be_a_portable_one)
{
    cr_redirect_stderr();
    load_assembly();
    cr_assert_eq(mkfifo("library.pdb", S_IRUSR), 0);
    find(BYTES(EMBEDDED_ENTRY))[4] = 0;
    expect_line(0);

    remove("library.pdb");
    cr_assert_eq(symlink("library.dll", "library.pdb"), 0);
    find(BYTES(EMBEDDED_ENTRY))[4] = 0;
    expect_line(0);
    find(BYTES(EMBEDDED_ENTRY))[4] = 0;
    memset(find(BYTES(CODEVIEW_ENTRY)), 0, 4);
    expect_line(0);
    fflush(stderr);
    /* clang-format off */
    cr_expect_stderr_eq_str(
        NO_LINES "cannot read library.pdb: it is not a portable PDB\n"
        NO_LINES "library.pdb is a Windows PDB; build with -p:DebugType=portable\n");
    /* clang-format on */
}

Test(symbols, lines_outlast_the_assembly_or_their_loss_is_explained)
{
    cr_redirect_stderr();
    load_assembly();
    uint32_t stamp = save_assembly();
    pdb_copy_make(".", "library.dll", stamp);

    /* A copy that cannot be written must not end the program with SIGXFSZ. */
    struct rlimit limit;
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &limit), 0);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1, limit.rlim_max}), 0);
    pdb_copy_make(".", "library.dll", stamp ^ 2);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);

    remove("library.dll");
    expect_line_as_loaded(stamp, 5);
    expect_line_as_loaded(stamp ^ 2, 0);
    expect_line_as_loaded(0, 0);
    fflush(stderr);
    /* clang-format off */
    cr_expect_stderr_eq_str(
        NO_LINES "it was deleted or replaced, and . had no room for a copy of its PDB\n"
        NO_LINES "it was deleted or replaced before any of its methods was compiled\n");
    /* clang-format on */
}
