/* Why a call was really refused, where the compiler gave only the mark that bans its callee everywhere. */
#ifndef INLAY_MODEL_TRUE_REASONS_H
#define INLAY_MODEL_TRUE_REASONS_H

#include "dialects/reason.h"
#include "model/method_index.h"

/* What has banned a call's callee, if that is not an earlier refusal of the callee itself; or NULL. */
const struct reason *origin_of_ban(struct method_index *script, const struct reason_table *reasons,
                                   inlay_node call);

/* The reason that `why` gives: that origin, or else the call's method_cause. */
const char *true_reason(struct method_index *script, const struct reason_table *reasons, inlay_node call);

#endif
