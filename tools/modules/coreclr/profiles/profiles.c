#include "profiles.h"

#include <string.h>

#include "coreclr/il.h"
#include "coreclr/names/naming.h"
#include "coreclr/names/printing.h"
#include "histograms.h"
#include "load_listener.h"

/* Rows of this kind, with either element, hold one likely handle. Their `other` has its percentage. */
enum { KIND_ONE_LIKELY = 0x1c0, PERCENT_MASK = 0xff };

/* The runtime gives one answer for a method in a compilation, however often the JIT asks. So do we. */
struct given_profile {
    struct profile_answer answer;
    struct method_profile stored;
};

/* Its key is an id, not a handle. */
struct known_handle {
    struct known_entry entry;
    void *handle;
    int32_t element;
    bool is_named; /* in the profile that is recorded */
};

static struct known_handle *known_handle(struct profiles *profiles, uint64_t id)
{
    void *key = NULL;
    memcpy(&key, &id, sizeof key);
    return known_get(&profiles->handles, profiles->methods->arena, key, sizeof(struct known_handle));
}

static size_t element_size(int32_t kind)
{
    int32_t element = kind & ELEMENT_MASK;
    return element == ELEMENT_NONE ? 0 : element == ELEMENT_U32 ? sizeof(uint32_t) : sizeof(uint64_t);
}

/* ---- Histograms ---- */

/* The JIT counts each handle, and breaks ties by which came first. Grouping equal ones changes neither. */
static void group_equal_values(uint64_t *values, uint32_t count)
{
    for (uint32_t end = 1; end < count; end++) {
        uint32_t at = end;
        while (at < count && values[at] != values[end - 1])
            at++;
        if (at < count && at > end) {
            memmove(values + end + 1, values + end, (at - end) * sizeof *values);
            values[end] = values[end - 1];
        }
    }
}

static uint32_t percent_of(const struct profile_row *row, uint64_t id)
{
    if ((row->kind & ~ELEMENT_MASK) == KIND_ONE_LIKELY)
        return (uint32_t)row->other & PERCENT_MASK;
    uint32_t same = 0, all = 0;
    for (uint32_t i = 0; i < row->count; i++) {
        same += row->values[i] == id;
        all += row->values[i] != 0;
    }
    return all ? 100 * same / all : 0;
}

/* Whether a value is the first of its group, and is the id of a class or method. */
static bool starts_known_group(const struct profile_row *row, uint32_t at)
{
    return row->values[at] > LAST_UNKNOWN_HANDLE && (at == 0 || row->values[at] != row->values[at - 1]);
}

/* The JIT guesses no target under 10%, except the likeliest, to which it adds the share of the rarest ones.
 */
static uint32_t least_guessed_percent(const struct profile_row *row)
{
    enum { THRESHOLD = 10 };
    uint32_t most = 0;
    for (uint32_t i = 0; i < row->count && most < THRESHOLD; i++) {
        uint32_t percent = starts_known_group(row, i) ? percent_of(row, row->values[i]) : 0;
        most = percent > most ? percent : most;
    }
    return most < THRESHOLD ? most : THRESHOLD;
}

static const char *name_of_handle(struct profiles *profiles, const struct known_handle *known)
{
    struct methods *methods = profiles->methods;
    if (known && known->element == ELEMENT_METHOD) {
        struct method *method = methods_get(methods, known->handle);
        return method ? naming_name(methods, method, false) : NULL;
    }
    const struct type *type = known ? types_try_get(methods, known->handle) : NULL;
    return type ? print_type(methods, type) : NULL;
}

/* Keeps the list in order, the likeliest first. */
static void add_target(struct profiles *profiles, struct likely_target **list, struct likely_target target)
{
    while (*list && (*list)->percent >= target.percent)
        list = &(*list)->next;
    target.next = *list;
    struct likely_target *added =
        target.name ? arena_copy(profiles->methods->arena, &target, sizeof target) : NULL;
    if (added)
        *list = added;
}

/* ---- From the runtime's form ---- */

/* Remembers the handle, so that its id can be turned back. */
static uint64_t id_of_handle(struct profiles *profiles, int32_t element, uint64_t value)
{
    struct methods *methods = profiles->methods;
    void *handle = NULL;
    memcpy(&handle, &value, sizeof handle);
    const struct type *type = element == ELEMENT_CLASS ? types_try_get(methods, handle) : NULL;
    struct method *method = element == ELEMENT_METHOD ? methods_get(methods, handle) : NULL;
    uint64_t id = type ? type->id : method ? naming_identity(methods, method).id : 0;
    struct known_handle *known = id > LAST_UNKNOWN_HANDLE ? known_handle(profiles, id) : NULL;
    if (!known)
        return LAST_UNKNOWN_HANDLE;
    known->handle = handle;
    known->element = element;
    return id;
}

static void replace_handles_by_ids(struct profiles *profiles, struct profile_row *row)
{
    group_equal_values(row->values, row->count);
    uint64_t last_handle = 0;
    for (uint32_t i = 0; i < row->count; i++) {
        uint64_t handle = row->values[i];
        if (handle > LAST_UNKNOWN_HANDLE)
            row->values[i] = handle == last_handle ? row->values[i - 1]
                                                   : id_of_handle(profiles, row->kind & ELEMENT_MASK, handle);
        last_handle = handle;
    }
}

static bool read_row(struct profiles *profiles, struct profile_row *row, const struct schema_row *live,
                     const uint8_t *data)
{
    *row = (struct profile_row){live->kind, live->il_offset, live->other, (uint32_t)live->count, NULL};
    size_t size = element_size(row->kind);
    if (row->count > MAX_ROW_VALUES || (row->kind & ELEMENT_MASK) > ELEMENT_METHOD)
        return false;
    if (size == 0)
        return true;
    row->values = arena_zeroed(profiles->methods->arena, row->count * sizeof *row->values);
    if (!row->values)
        return false;
    for (uint32_t i = 0; i < row->count; i++)
        memcpy(&row->values[i], data + live->offset + i * size, size);
    if (profile_row_has_handles(row->kind))
        replace_handles_by_ids(profiles, row);
    return true;
}

/* Returns false for an answer that cannot be stored. */
static bool read_answer(struct profiles *profiles, struct method_profile *stored,
                        const struct profile_answer *live)
{
    stored->has_data = live->result >= 0;
    if (!stored->has_data)
        return true;
    stored->source = live->source;
    stored->row_count = live->row_count;
    stored->rows = arena_zeroed(profiles->methods->arena, live->row_count * sizeof *stored->rows);
    bool whole = stored->rows != NULL;
    for (uint32_t i = 0; whole && i < live->row_count; i++)
        whole = read_row(profiles, &stored->rows[i], &live->rows[i], live->data);
    return whole;
}

/* ---- To the runtime's form ---- */

/* A class that was loaded twice has two handles, and the one that the live profile has is the one in use. */
static void *find_handle(struct profiles *profiles, int32_t element, uint64_t id)
{
    struct known_handle *known = known_handle(profiles, id);
    if (known && !known->handle) {
        known->handle = element == ELEMENT_CLASS ? (void *)types_find(id) : (void *)naming_find(id);
        known->element = element;
    }
    return known && known->element == element ? known->handle : NULL;
}

/*
 * A rare target matters too: the JIT adds nothing to the likeliest one's share if any handle is unknown. The
 * search of the histograms is slow, so it is made at most once in a compilation.
 */
static void *search_for_handle(struct profiles *profiles, int32_t element, uint64_t id)
{
    void *handle = find_handle(profiles, element, id);
    if (handle)
        return handle;
    listener_learn(profiles->methods);
    handle = find_handle(profiles, element, id);
    if (handle || profiles->has_searched)
        return handle;
    profiles->has_searched = true;
    histograms_learn(profiles->methods);
    return find_handle(profiles, element, id);
}

static void note_missing(struct profiles *profiles, const struct profile_row *row, uint64_t id)
{
    const struct profile_name *name = profiles->recorded.names;
    while (name && name->id != id)
        name = name->next;
    uint32_t percent = percent_of(row, id);
    if (name && percent >= least_guessed_percent(row))
        add_target(profiles, &profiles->missing,
                   (struct likely_target){.id = id, .name = name->text, .percent = percent});
}

/* What is not found becomes an unknown handle, in the row too. Each gets another, as far as there are any. */
static void write_handles(struct profiles *profiles, struct profile_row *row, uint64_t *handles)
{
    uint64_t unknown = LAST_UNKNOWN_HANDLE;
    for (uint32_t i = 0; i < row->count; i++) {
        if (!starts_known_group(row, i)) {
            handles[i] = row->values[i] <= LAST_UNKNOWN_HANDLE ? row->values[i] : handles[i - 1];
            continue;
        }
        handles[i] = (uintptr_t)search_for_handle(profiles, row->kind & ELEMENT_MASK, row->values[i]);
        if (!handles[i]) {
            note_missing(profiles, row, row->values[i]);
            handles[i] = unknown > 1 ? unknown-- : 1;
        }
    }
    for (uint32_t i = 0; i < row->count; i++)
        if (handles[i] <= LAST_UNKNOWN_HANDLE)
            row->values[i] = handles[i];
}

/* Every row gets whole 64-bit words, and at least one, so that whatever the JIT reads of it is there. */
static size_t room_for(const struct profile_row *row)
{
    return (row->count ? row->count : 1) * sizeof(uint64_t);
}

static bool write_answer(struct profiles *profiles, struct profile_answer *answer,
                         struct method_profile *stored)
{
    if (!stored->has_data) {
        *answer = (struct profile_answer){.result = RESULT_NO_PROFILE};
        return true;
    }
    size_t size = 0;
    for (uint32_t i = 0; i < stored->row_count; i++)
        size += room_for(&stored->rows[i]);
    struct schema_row *rows = arena_zeroed(profiles->methods->arena, stored->row_count * sizeof *rows);
    uint8_t *data = arena_zeroed(profiles->methods->arena, size);
    if (!rows || !data)
        return false;

    size_t offset = 0;
    for (uint32_t i = 0; i < stored->row_count; offset += room_for(&stored->rows[i++])) {
        struct profile_row *row = &stored->rows[i];
        size_t value_size = element_size(row->kind);
        rows[i] = (struct schema_row){offset, row->kind, row->il_offset, (int32_t)row->count, row->other};
        if (profile_row_has_handles(row->kind))
            write_handles(profiles, row, (uint64_t *)(void *)(data + offset));
        else
            for (uint32_t at = 0; value_size && at < row->count; at++)
                memcpy(data + offset + at * value_size, &row->values[at], value_size);
    }
    *answer = (struct profile_answer){0, rows, stored->row_count, data, stored->source};
    return true;
}

/* ---- Answering ---- */

/* After a rebuild the id has changed, but the shape has not unless the IL has. */
static const struct method_profile *find_recorded(const struct profiles *profiles, uint64_t id,
                                                  uint64_t shape)
{
    const struct method_profile *same_shape = NULL;
    for (const struct method_profile *it = profiles->recorded.methods; it; it = it->next) {
        if (it->id == id && (!it->has_data || it->shape == shape))
            return it;
        if (!same_shape && it->has_data && it->shape == shape)
            same_shape = it;
    }
    return same_shape;
}

static void name_likely_targets(struct profiles *profiles, const struct profile_row *row)
{
    if (!profile_row_has_handles(row->kind))
        return;
    uint32_t least = least_guessed_percent(row);
    for (uint32_t i = 0; i < row->count; i++) {
        bool is_likely = starts_known_group(row, i) && percent_of(row, row->values[i]) >= least;
        struct known_handle *known = is_likely ? known_handle(profiles, row->values[i]) : NULL;
        if (!known || known->is_named)
            continue;
        known->is_named = true;
        struct profile_name name = {profiles->given.names, row->values[i], name_of_handle(profiles, known)};
        struct profile_name *added =
            name.text ? arena_copy(profiles->methods->arena, &name, sizeof name) : NULL;
        if (added)
            profiles->given.names = added;
    }
}

static void add_to_given(struct profiles *profiles, struct method_profile *stored)
{
    *(profiles->end_of_given ? profiles->end_of_given : &profiles->given.methods) = stored;
    profiles->end_of_given = &stored->next;
    for (uint32_t i = 0; i < stored->row_count; i++)
        name_likely_targets(profiles, &stored->rows[i]);
}

/* The JIT gets a copy even of a live profile, since the program goes on counting in the original. */
static struct given_profile *choose_profile(struct profiles *profiles, struct method *method,
                                            const struct profile_answer *live)
{
    struct methods *methods = profiles->methods;
    struct given_profile *given = arena_zeroed(methods->arena, sizeof *given);
    if (!given || !read_answer(profiles, &given->stored, live))
        return NULL;
    uint64_t id = naming_identity(methods, method).id, shape = 0;
    if (given->stored.has_data || profiles->recorded.methods)
        shape = id_with_number(naming_lasting_id(methods, method), il_shape(method->il, method->il_size));
    const struct method_profile *recorded = find_recorded(profiles, id, shape);
    if (recorded)
        given->stored = *recorded;
    given->stored.next = NULL;
    given->stored.id = id;
    given->stored.shape = given->stored.has_data ? shape : 0;
    if (!write_answer(profiles, &given->answer, &given->stored))
        return NULL;
    add_to_given(profiles, &given->stored);
    return given;
}

void profiles_answer(struct profiles *profiles, struct method *method, struct profile_answer *answer)
{
    if (!method->profile)
        method->profile = choose_profile(profiles, method, answer);
    if (method->profile)
        *answer = method->profile->answer;
}

struct likely_target *profiles_targets(struct profiles *profiles, const struct method *caller,
                                       uint32_t offset)
{
    const struct method_profile *stored = caller->profile ? &caller->profile->stored : NULL;
    struct likely_target *targets = NULL;
    for (uint32_t i = 0; stored && i < stored->row_count && !targets; i++) {
        const struct profile_row *row = &stored->rows[i];
        if ((uint32_t)row->il_offset != offset || !profile_row_has_handles(row->kind))
            continue;
        for (uint32_t at = 0; at < row->count; at++) {
            uint64_t id = row->values[at];
            if (starts_known_group(row, at))
                add_target(profiles, &targets,
                           (struct likely_target){NULL, id,
                                                  name_of_handle(profiles, known_handle(profiles, id)),
                                                  percent_of(row, id)});
        }
    }
    return targets;
}
