#include "response_files.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define WHITE_SPACE " \t\n\v\f\r"

/* A file may name itself. GNU's linkers give up after as many. */
enum { MOST_FILES = 2000 };

struct search {
    enum response_syntax syntax;
    const char *pattern;
    unsigned files;
};

char *response_next(char **text, enum response_syntax syntax)
{
    const char *separators = syntax == RESPONSE_LINES ? "\r\n" : WHITE_SPACE;
    char *start = *text + strspn(*text, separators), *in = start, *out = start, quote = '\0';
    if (!*start)
        return NULL;
    for (; *in && (quote || !strchr(separators, *in)); in++) {
        bool is_word = syntax == RESPONSE_WORDS;
        if (is_word && *in == '\\' && in[1])
            *out++ = *++in;
        else if (*in == quote)
            quote = '\0';
        else if (is_word && !quote && (*in == '"' || *in == '\''))
            quote = *in;
        else
            *out++ = *in;
    }
    *text = *in ? in + 1 : in;
    *out = '\0';
    return start;
}

/* The caller frees it. To read a pipe would take its text from the program, so that gives NULL. */
static char *read_text(const char *path)
{
    struct stat about;
    FILE *file = stat(path, &about) == 0 && S_ISREG(about.st_mode) ? fopen(path, "re") : NULL;
    if (!file)
        return NULL;
    char *text = NULL;
    if (getdelim(&text, &(size_t){0}, '\0', file) <= 0) {
        free(text);
        text = NULL;
    }
    fclose(file);
    return text;
}

static bool argument_matches(struct search *search, const char *argument)
{
    char *text = argument[0] == '@' && search->files++ < MOST_FILES ? read_text(argument + 1) : NULL;
    if (!text)
        return fnmatch(search->pattern, argument, 0) == 0;
    bool matches = false;
    for (char *rest = text, *inner; !matches && (inner = response_next(&rest, search->syntax));)
        matches = argument_matches(search, inner);
    free(text);
    return matches;
}

bool arguments_match(char *const *arguments, enum response_syntax syntax, const char *pattern)
{
    struct search search = {syntax, pattern, 0};
    for (; *arguments; arguments++)
        if (argument_matches(&search, *arguments))
            return true;
    return false;
}
