/* Replays the fuzzers' seeds and past findings, in tests/fuzz/READER/, and every prefix of each. */
#include <glob.h>
#include <stdlib.h>

#include "base/contents.h"
#include "fuzz/targets.h"
#include "lib/scripts.h"

TestSuite(fuzz, .timeout = 120);

static void replay_file(const char *reader, const char *path)
{
    struct contents input = {0};
    cr_assert_eq(inl_contents_open(&input, path, true, NULL), INLAY_OK);
    for (size_t size = 1; size <= input.size; size++) {
        uint8_t *prefix = malloc(size);
        fuzz_reader(reader, memcpy(prefix, input.data, size), size);
        free(prefix);
    }
    inl_contents_release(&input);
}

Test(fuzz, kept_inputs_do_no_harm)
{
    static const char *const readers[] = {"xml", "yaml", "text", "image", "il"};
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++) {
        char pattern[1024];
        snprintf(pattern, sizeof pattern, "%s/../../fuzz/%s/*", SAMPLES_DIR, readers[i]);
        glob_t found;
        cr_assert_eq(glob(pattern, 0, NULL, &found), 0, "no inputs for %s", readers[i]);
        for (size_t file = 0; file < found.gl_pathc; file++)
            replay_file(readers[i], found.gl_pathv[file]);
        globfree(&found);
    }
}
