/* A root's profile as the command handles it: attributes that it moves whole, and does not read. */
#ifndef INLAY_MODEL_PROFILES_H
#define INLAY_MODEL_PROFILES_H

#include "model/builder.h"

/* A copy of a table without its profiles. */
inlay_table *table_without_profiles(const inlay_table *table, inlay_error *error);

/* Gives a new root the profile of an old one. */
void copy_profile(struct builder *builder, inlay_node copy, const inlay_table *table, inlay_node root);

#endif
