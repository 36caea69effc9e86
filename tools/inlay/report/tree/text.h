/* Printing a script as the compiler prints its inline trees. See docs/reference/formats/text-trees.md. */
#ifndef INLAY_REPORT_TREE_TEXT_H
#define INLAY_REPORT_TREE_TEXT_H

#include "model/method_index.h"

enum tree_view {
    VIEW_BRIEF,
    VIEW_NORMAL,
    VIEW_DETAILED /* it reads back as a script with the same verdicts */
};

/* `chosen` has a flag for each node. */
void tree_print(struct method_index *script, const bool *chosen, enum tree_view view);

#endif
