#include "analysis/time/frame_owners.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/names/names.h"
#include "model/names/short_names.h"

bool frame_is_method(const struct time_frame *frame)
{
    return frame->role == FRAME_METHOD || frame->role == FRAME_INLINE;
}

static uint64_t key_of_text(const char *text)
{
    return key_of_bytes(text, strlen(text));
}

static uint64_t key_of_plain_name(const char *name)
{
    LOCAL_STRINGS(strings);
    return key_of_text(strings_keep(strings, name_plain(name)));
}

/* Type arguments change the types in a signature, so the overloads of a generic method cannot be told apart.
 */
uint64_t key_of_overload(const char *name)
{
    LOCAL_STRINGS(strings);
    return key_of_text(strings_keep(strings, name_of_instantiations(name)));
}

/* ---- Keys ---- */

/* A frame with no signature, such as a precompiled one, joins its namesakes unless they are overloads. */
static void join_namesakes(const struct time_tree *tree, const struct keyed *namesakes, size_t count,
                           uint64_t *keys)
{
    uint64_t only = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t frame = namesakes[i].index;
        if (!name_has_signature(tree->frames[frame].name))
            continue;
        if (only && keys[frame] != only)
            return;
        only = keys[frame];
    }
    for (size_t i = 0; only && i < count; i++)
        keys[namesakes[i].index] = only;
}

static void key_methods(const struct time_tree *tree, uint64_t *keys)
{
    struct keyed *by_name = memory_zeroed(tree->frame_count, sizeof *by_name);
    size_t count = 0;
    for (uint32_t i = 0; i < tree->frame_count; i++) {
        const struct time_frame *frame = &tree->frames[i];
        if (!frame_is_method(frame))
            continue;
        keys[i] = key_with(key_of_overload(frame->name), key_of_text(frame->assembly));
        by_name[count++] =
            (struct keyed){key_with(key_of_plain_name(frame->name), key_of_text(frame->assembly)), i};
    }
    keyed_sort(by_name, count);
    for (size_t at = 0, length = 0; at < count; at += length) {
        length = keyed_run(by_name + at, count - at);
        join_namesakes(tree, by_name + at, length, keys);
    }
    free(by_name);
}

static uint64_t key_of_candidates(const struct time_frame *frame, const uint64_t *keys)
{
    struct keyed *sorted = memory_zeroed(frame->candidate_count, sizeof *sorted);
    for (uint32_t i = 0; i < frame->candidate_count; i++)
        sorted[i].key = keys[frame->candidates[i].frame];
    keyed_sort(sorted, frame->candidate_count);
    uint64_t key = FRAME_SHARED;
    for (size_t at = 0; at < frame->candidate_count;
         at += keyed_run(sorted + at, frame->candidate_count - at))
        key = key_with(key, sorted[at].key);
    free(sorted);
    return key;
}

/* The frames, sorted by a key that those of one owner share. The caller frees them. */
static struct keyed *sort_by_owner(const struct time_tree *tree)
{
    uint64_t *keys = memory_zeroed(tree->frame_count, sizeof *keys);
    struct keyed *frames = memory_zeroed(tree->frame_count, sizeof *frames);
    key_methods(tree, keys);
    for (uint32_t i = 0; i < tree->frame_count; i++) {
        const struct time_frame *frame = &tree->frames[i];
        if (frame->role == FRAME_SHARED)
            keys[i] = key_of_candidates(frame, keys);
        else if (!frame_is_method(frame))
            keys[i] = key_with(key_of_text(frame->name), frame->role);
        frames[i] = (struct keyed){keys[i], i};
    }
    keyed_sort(frames, tree->frame_count);
    free(keys);
    return frames;
}

/* ---- Names ---- */

static struct frame_owner owner_of(const struct time_tree *tree, const struct keyed *frames, size_t count)
{
    const struct time_frame *first = &tree->frames[frames->index];
    struct frame_owner owner = {frame_is_method(first) ? FRAME_METHOD : first->role,
                                .assembly = first->assembly};
    const char *name = first->name[0] || first->role == FRAME_SHARED ? first->name : "<unknown>";
    /* A frame with no signature may be of another overload, so the name must then stand for them all. */
    bool all_have_signatures = true;
    for (size_t i = 0; i < count; i++)
        all_have_signatures &= name_has_signature(tree->frames[frames[i].index].name);
    if (owner.role != FRAME_METHOD)
        owner.name = text_format("%s", name);
    else
        owner.name = all_have_signatures ? name_of_instantiations(name) : name_plain(name);
    return owner;
}

/* "Cart:Add(Item,int)" for "Shop.Cart:Add(Shop.Item,int):bool:this". The caller frees it. */
static char *without_namespaces(const char *name)
{
    size_t start = name_namespace_size(name), stem = name_stem_size(name);
    char *label = text_format("%s", name + start), *to = label + stem - start, *word = to;
    for (const char *from = name + stem; *from && (from == name + stem || from[-1] != ')'); from++) {
        *to++ = *from;
        if (*from == '.')
            to = word;
        else if (strchr("([,", *from))
            word = to;
    }
    *to = '\0';
    return label;
}

/* Namesakes in two assemblies get those as a pattern has them: "Shop!Cart:Total". */
static void tell_assemblies_apart(struct frame_owners *owners)
{
    struct keyed *labels = memory_zeroed(owners->count, sizeof *labels);
    for (uint32_t i = 0; i < owners->count; i++)
        labels[i] = (struct keyed){key_with(key_of_text(owners->items[i].label), owners->items[i].role), i};
    keyed_sort(labels, owners->count);
    for (size_t at = 0, length = 0; at < owners->count; at += length) {
        length = keyed_run(labels + at, owners->count - at);
        for (size_t i = at; length > 1 && i < at + length; i++) {
            struct frame_owner *owner = &owners->items[labels[i].index];
            char *label = text_format("%s%s%s", owner->assembly, *owner->assembly ? "!" : "", owner->label);
            free(owner->label);
            owner->label = label;
        }
    }
    free(labels);
}

static void label_all(struct frame_owners *owners)
{
    struct short_name *names = memory_zeroed(owners->count, sizeof *names);
    for (size_t i = 0; i < owners->count; i++) {
        const struct frame_owner *owner = &owners->items[i];
        names[i] = (struct short_name){owner->name, owner->role,
                                       owner->role == FRAME_METHOD ? NULL : text_format("%s", owner->name)};
    }
    short_names_choose(names, owners->count, without_namespaces);
    for (size_t i = 0; i < owners->count; i++)
        owners->items[i].label = names[i].label;
    free(names);
    tell_assemblies_apart(owners);
}

struct frame_owners frame_owners_find(const struct time_tree *tree)
{
    struct frame_owners owners = {.items = memory_zeroed(tree->frame_count, sizeof *owners.items),
                                  .of_frame = memory_zeroed(tree->frame_count, sizeof *owners.of_frame)};
    struct keyed *frames = sort_by_owner(tree);
    for (size_t at = 0, length = 0; at < tree->frame_count; at += length) {
        length = keyed_run(frames + at, tree->frame_count - at);
        for (size_t i = at; i < at + length; i++)
            owners.of_frame[frames[i].index] = (uint32_t)owners.count;
        owners.items[owners.count++] = owner_of(tree, frames + at, length);
    }
    free(frames);
    label_all(&owners);
    return owners;
}

void frame_owners_free(struct frame_owners *owners)
{
    for (size_t i = 0; i < owners->count; i++) {
        free(owners->items[i].name);
        free(owners->items[i].label);
    }
    free(owners->items);
    free(owners->of_frame);
}
