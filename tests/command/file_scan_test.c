/* The benchmark's baseline must accept and miss just what CoreCLR's own reader does. */
#include "bench/file_scan.h"

#include <criterion/criterion.h>
#include <string.h>

static const struct file_scan_call get = {0x06000003, 0xd48cf4e1, 24}, twice = {0x06000004, 0xd5e3a089, 1},
                                   fail = {0x06000005, 0xd8e77170, 9};

static bool inlines_in_get(const char *path, bool hex, struct file_scan_call call)
{
    struct file_scan scan = {fopen(path, "r"), hex};
    cr_assert_not_null(scan.file);
    long root = file_scan_root(scan, 0x06000001, 0xf793b2d0);
    bool found = file_scan_inlines(scan, root, (struct file_scan_call[]){get, call}, 2);
    fclose(scan.file);
    return found;
}

Test(file_scan, finds_inlines_in_its_own_radix_only)
{
    cr_expect(inlines_in_get(SAMPLES_DIR "/x6-current.xml", true, twice));
    cr_expect(inlines_in_get(SAMPLES_DIR "/x2-decimal.xml", false, twice));
    cr_expect_not(inlines_in_get(SAMPLES_DIR "/x6-current.xml", false, twice));
    cr_expect_not(inlines_in_get(SAMPLES_DIR "/x2-decimal.xml", true, twice));
    cr_expect_not(inlines_in_get(SAMPLES_DIR "/x5-success-attribute.xml", true, twice));
}

Test(file_scan, rejects_failures_and_calls_of_another_parent)
{
    struct file_scan_call add = {0x06000002, 0x98e01476, 5};
    cr_expect_not(inlines_in_get(SAMPLES_DIR "/x6-current.xml", true, fail));
    cr_expect_not(inlines_in_get(SAMPLES_DIR "/x6-current.xml", true, add));
}

Test(file_scan, loses_the_children_that_directly_follow_an_offset)
{
    char text[] = "<Method>\n<Token>1</Token>\n<Hash>2</Hash>\n<Inlines>\n"
                  "<Inline>\n<Token>3</Token>\n<Hash>4</Hash>\n<Offset>5</Offset>\n<Inlines>\n"
                  "<Inline>\n<Token>6</Token>\n<Hash>7</Hash>\n<Offset>8</Offset>\n<Reason />\n"
                  "<Inlines />\n</Inline>\n</Inlines>\n</Inline>\n</Inlines>\n</Method>\n";
    struct file_scan scan = {fmemopen(text, strlen(text), "r"), false};
    struct file_scan_call path[] = {{3, 4, 5}, {6, 7, 8}};
    long root = file_scan_root(scan, 1, 2);
    cr_expect(file_scan_inlines(scan, root, path, 1));
    cr_expect_not(file_scan_inlines(scan, root, path, 2));
    fclose(scan.file);
}
