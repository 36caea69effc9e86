/*
 * What a page says of the command line that made it. A program's arguments may hold passwords, so without
 * --full-command the page has only the words that name the program, and no absolute path.
 */
#ifndef INLAY_CLI_PAGE_WORDS_H
#define INLAY_CLI_PAGE_WORDS_H

#include "cli/options/script_or_run.h"

/* As `struct page` has them. */
struct page_words {
    char *title, *program, *filters;
};

struct page_words page_words_of(const struct arguments *arguments, const struct script_or_run *input);
void page_words_free(struct page_words *words);

/* A script's name without its folder. */
const char *page_name_of_script(const char *path);

#endif
