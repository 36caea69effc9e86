/*
 * A root's profile is a run of attributes, its *parts*: "profile", "profile-2" and so on. A sidecar keeps the
 * parts in one section at its end, and gives the method only a label.
 */
#ifndef INLAY_FORMAT_YAML_PROFILES_H
#define INLAY_FORMAT_YAML_PROFILES_H

#include "base/map.h"
#include "format/yaml/input.h"

/*
 * Any number of methods may share a label, so without a limit a small file could make a huge table. Further
 * parts are written as ordinary attributes.
 */
enum { MAX_PROFILE_PARTS = 64 };

/* ---- Writing ------------------------------------------------------------------------------------- */

struct profile {
    uint32_t part_count; /* 0 if there is no profile */
    const char *parts[MAX_PROFILE_PARTS];
};

/* A root's parts, up to the first gap in their numbering. */
void inl_profile_of(const inlay_table *table, inlay_node root, struct profile *profile);

/* Whether an attribute with this key is one of the first `part_count` parts. */
bool inl_is_profile_part(const char *key, uint32_t part_count);

struct labelled_profile {
    uint32_t label;
    inlay_node root; /* the first that has the profile */
};

/* Starts as {0}. */
struct profile_labels {
    struct buffer profiles; /* of struct labelled_profile, in order of first use */
    struct map roots;       /* by label */
};

/* Gives equal profiles the same label, and different ones different labels. Fails if memory runs out. */
bool inl_label_profile(struct profile_labels *labels, const inlay_table *table, inlay_node root,
                       uint32_t *label);

void inl_profile_labels_free(struct profile_labels *labels);

/* ---- Reading ------------------------------------------------------------------------------------- */

struct profile_reference {
    inlay_node root;
    uint32_t label;
    struct place place;
};

/* Starts as {0}. The section may come before or after the methods, so the two are joined at the end. */
struct profile_links {
    struct buffer references; /* of struct profile_reference */
    struct buffer parts;      /* of text_id: for each profile, the number of its parts and then the parts */
    struct map starts;        /* from a label to the position of its first part */
};

/* Reads the value of `profiles`, which starts at the current event. */
inlay_status inl_read_profiles(struct yaml_input *input, struct profile_links *links);

/* Gives each method the parts that it refers to. One warning covers all the profiles that are missing. */
inlay_status inl_link_profiles(struct yaml_input *input, const struct profile_links *links);

void inl_profile_links_free(struct profile_links *links);

#endif
