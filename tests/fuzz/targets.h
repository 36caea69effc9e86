/* The fuzz targets, shared by libFuzzer and by the test that replays its findings. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <stddef.h>
#include <stdint.h>

/*
 * Feeds bytes to a reader, which is named like its folder of seeds, and aborts on a fault. "il" is both
 * scanners of method bodies. "image" gets its checksums corrected first, so that damage reaches the
 * validator. "xml", "yaml", "text" and "events" differ only in their seeds, since a script's form is told by
 * its content.
 */
void fuzz_reader(const char *reader, const uint8_t *bytes, size_t size);

/* The targets that have a file of their own. */
void fuzz_compressed(const uint8_t *bytes, size_t size);
void fuzz_elf(const uint8_t *bytes, size_t size);
void fuzz_escapes(const uint8_t *bytes, size_t size);
void fuzz_findings(const uint8_t *bytes, size_t size);
void fuzz_harness_log(const uint8_t *bytes, size_t size);
void fuzz_journal(const uint8_t *bytes, size_t size);
void fuzz_mappings(const uint8_t *bytes, size_t size);
void fuzz_output(const uint8_t *bytes, size_t size);
void fuzz_pattern(const uint8_t *bytes, size_t size);
void fuzz_pdb(const uint8_t *bytes, size_t size);
void fuzz_pe(const uint8_t *bytes, size_t size);
void fuzz_precompiled(const uint8_t *bytes, size_t size);
void fuzz_profile(const uint8_t *bytes, size_t size);
void fuzz_raw_samples(const uint8_t *bytes, size_t size);
void fuzz_recording(const uint8_t *bytes, size_t size);
void fuzz_samples(const uint8_t *bytes, size_t size);
void fuzz_config(const uint8_t *bytes, size_t size);
void fuzz_settings(const uint8_t *bytes, size_t size);
void fuzz_query(const uint8_t *bytes, size_t size);
void fuzz_source(const uint8_t *bytes, size_t size);
void fuzz_stack(const uint8_t *bytes, size_t size);
void fuzz_time_tree(const uint8_t *bytes, size_t size);

#endif
