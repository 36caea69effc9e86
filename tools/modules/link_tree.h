/* Copying a folder by hard links, which is how a benchmark's build is kept. */
#ifndef INLAY_LINK_TREE_H
#define INLAY_LINK_TREE_H

#include <stdbool.h>

/* The parents are open folders or AT_FDCWD. `to` must be absent or empty. A failure leaves part of the copy.
 */
bool link_tree(int from_parent, const char *from, int to_parent, const char *to);

#endif
