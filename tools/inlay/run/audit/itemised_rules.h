/*
 * Learning whether each item of a rule's lists matched. A journal says only which rule decided a call, so the
 * run gets a script in which each such rule is followed by one for every callee and root of its lists.
 */
#ifndef INLAY_RUN_AUDIT_ITEMISED_RULES_H
#define INLAY_RUN_AUDIT_ITEMISED_RULES_H

#include "run/audit/audit.h"

/* Whether some rule has a list. */
bool rules_have_lists(const inlay_table *script);

/* A script that decides every call as this one does. The caller frees it. */
inlay_table *rules_itemise(const inlay_table *script, inlay_error *error);

/* Turns the audit of a run of the itemised script into one of `script`, with its unused items. */
void rules_gather_items(struct audit *audit, const inlay_table *script);

#endif
