/* The inlines in a sampled program's hot methods that may do harm, from where its time went. */
#ifndef INLAY_SEARCH_TUNE_VETOES_H
#define INLAY_SEARCH_TUNE_VETOES_H

#include "inlay.h"

/*
 * Fills `inlines` with up to `most` nodes of different callees, the likeliest first, and returns how many.
 *
 * Two kinds take turns. One is bulky and has next to none of its root's time, so a call would cost nothing,
 * and the root would get back its registers, frame and budget. The other is large and has much of the time,
 * so it may be compiled better alone. A small inline that has time is never among them.
 */
size_t vetoes_find(const inlay_table *recording, inlay_node *inlines, size_t most);

#endif
