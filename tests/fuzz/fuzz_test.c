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
    static const char top[] = SAMPLES_DIR "/../../fuzz/";
    glob_t found;
    cr_assert_eq(glob(SAMPLES_DIR "/../../fuzz/*/*", 0, NULL, &found), 0, "there are no inputs");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *folder = found.gl_pathv[i] + strlen(top);
        char *reader = strndup(folder, strcspn(folder, "/"));
        replay_file(reader, found.gl_pathv[i]);
        free(reader);
    }
    globfree(&found);
}
