#include "report/page/labels.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "model/names/names.h"

enum signature_part { NO_SIGNATURE, PARAMETERS, WHOLE_SIGNATURE };

struct label_form {
    size_t longest_arguments; /* a longer list in angle brackets becomes an ellipsis */
    enum signature_part signature;
    bool has_namespaces;
};

/* A method gets the first form that no other method shares. */
static const struct label_form forms[] = {
    {16, NO_SIGNATURE, false},      {16, PARAMETERS, false},      {48, NO_SIGNATURE, false},
    {48, PARAMETERS, false},        {120, PARAMETERS, false},     {SIZE_MAX, PARAMETERS, false},
    {SIZE_MAX, NO_SIGNATURE, true}, {SIZE_MAX, PARAMETERS, true}, {SIZE_MAX, WHOLE_SIGNATURE, true},
};

static const char ellipsis[] = "\u2026";

/* ---- One label ---- */

/* The size of the namespace that a text starts with, such as "System." or "std::"; or 0. */
static size_t namespace_size(const char *text)
{
    size_t word = name_word_size(text);
    size_t size = word + (text[word] == '.' ? 1 : strncmp(text + word, "::", 2) == 0 ? 2 : 0);
    return word && size > word && name_word_size(text + size) ? size : 0;
}

/* Only the types in brackets, and a result, lose their namespaces. */
static void drop_namespaces(char *part)
{
    char *to = part;
    bool is_in_types = false;
    for (const char *from = part; *from;) {
        bool starts_type = is_in_types && strchr("[(<, :", to[-1]) && (to[-1] != ':' || to[-2] == ')');
        size_t size = starts_type ? namespace_size(from) : 0;
        from += size;
        if (!size) {
            is_in_types |= strchr("[(<", *from) != NULL;
            *to++ = *from++;
        }
    }
    *to = '\0';
}

/* The "<" of an operator is never closed. One that starts a name, as in "<Main>b__0", opens no arguments. */
static void drop_long_arguments(char *part, size_t longest)
{
    size_t *opened = memory_zeroed(strlen(part), sizeof *opened), depth = 0, size = 0;
    for (const char *from = part; *from; from++) {
        size_t start = *from == '>' && depth ? opened[--depth] : size;
        if (*from == '<')
            opened[depth++] = size;
        if (size - start > longest && start && !strchr(":+.<[,", part[start - 1])) {
            memcpy(part + start + 1, ellipsis, sizeof ellipsis - 1);
            size = start + sizeof ellipsis;
        }
        part[size++] = *from;
    }
    part[size] = '\0';
    free(opened);
}

static const char *part_of(struct strings *strings, const char *name, size_t start, size_t end,
                           const struct label_form *form)
{
    char *part = memory_required(strndup(name + start, end - start));
    if (!form->has_namespaces)
        drop_namespaces(part);
    drop_long_arguments(part, form->longest_arguments);
    return strings_keep(strings, part);
}

/* A result follows a single colon, and a qualifier such as const is needed to tell overloads apart. */
static size_t end_of_parameters(const char *name, size_t start)
{
    const char *result = strstr(name + start, "):");
    return result && result[2] != ':' ? (size_t)(result + 1 - name) : strlen(name);
}

static struct page_label label_in_form(struct strings *strings, const char *name,
                                       const struct label_form *form)
{
    inlay_name_parts parts = inlay_name_split(name);
    size_t start = form->has_namespaces ? 0 : name_namespace_size(name);
    if (!start && form->signature != WHOLE_SIGNATURE)
        start = parts.class_start;
    size_t end = form->signature == NO_SIGNATURE ? parts.signature
                 : form->signature == PARAMETERS ? end_of_parameters(name, parts.signature)
                                                 : strlen(name);
    return (struct page_label){part_of(strings, name, start, parts.method, form),
                               part_of(strings, name, parts.method, parts.signature, form),
                               part_of(strings, name, parts.signature, end, form)};
}

/* ---- Telling them apart ---- */

static uint64_t key_of_label(const char *name, const struct label_form *form)
{
    LOCAL_STRINGS(strings);
    struct page_label label = label_in_form(strings, name, form);
    const char *text = strings_format(strings, "%s%s%s", label.owner, label.member, label.detail);
    return key_of_bytes(text, strlen(text));
}

struct labelling {
    struct strings *strings;
    const char *const *names;
    struct page_label *labels;
    struct keyed *left; /* the names that have no label yet */
    size_t count;
};

static void group_by_form(struct labelling *self, const struct label_form *form)
{
    for (size_t i = 0; i < self->count; i++)
        self->left[i].key = key_of_label(self->names[self->left[i].index], form);
    keyed_sort(self->left, self->count);
}

static void label_loners(struct labelling *self, const struct label_form *form)
{
    group_by_form(self, form);
    size_t kept = 0;
    for (size_t at = 0, run = 0; at < self->count; at += run) {
        run = keyed_run(self->left + at, self->count - at);
        uint32_t first = self->left[at].index;
        if (run == 1)
            self->labels[first] = label_in_form(self->strings, self->names[first], form);
        for (size_t i = at; run > 1 && i < at + run; i++)
            self->left[kept++] = self->left[i];
    }
    self->count = kept;
}

/* These have the very same names, as overloads do where the script lacks their signatures. */
static void number_twins(struct labelling *self)
{
    group_by_form(self, forms);
    for (size_t at = 0, run = 0; at < self->count; at += run) {
        run = keyed_run(self->left + at, self->count - at);
        for (size_t i = 0; i < run; i++) {
            uint32_t twin = self->left[at + i].index;
            self->labels[twin] = label_in_form(self->strings, self->names[twin], forms);
            self->labels[twin].detail = strings_format(self->strings, " #%zu", i + 1);
        }
    }
}

struct page_label *labels_choose(struct strings *strings, const char *const *names, size_t count)
{
    struct labelling self = {strings, names, memory_zeroed(count, sizeof *self.labels),
                             memory_zeroed(count, sizeof *self.left), count};
    for (uint32_t i = 0; i < count; i++)
        self.left[i].index = i;
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        label_loners(&self, &forms[i]);
    number_twins(&self);
    free(self.left);
    return self.labels;
}
