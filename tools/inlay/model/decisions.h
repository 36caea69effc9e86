/* What edit, rebase and bisect share in changing a script's decisions. */
#ifndef INLAY_MODEL_DECISIONS_H
#define INLAY_MODEL_DECISIONS_H

#include "dialects/edit_reasons.h"
#include "model/builder.h"

/* Whether a call has its decision from `inlay edit`. */
bool decision_is_edited(const inlay_entry *call);

/* Gives a call the opposite decision. Nobody has listed the calls in a new inline, so they are the
 * compiler's. */
void decision_flip(inlay_entry *call, const char *reason);

/* False for the sizes and times of a root, which were measured with its old inlines. */
bool outlasts_a_change(const char *key);

/* Copies a root whose inlines change, with only those attributes. */
inlay_node copy_changed_root(struct builder *builder, const inlay_table *table, inlay_node root,
                             const inlay_entry *entry);

#endif
