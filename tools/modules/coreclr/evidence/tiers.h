/* Why a root did not go through the tiers as most methods do. */
#ifndef INLAY_CORECLR_EVIDENCE_TIERS_H
#define INLAY_CORECLR_EVIDENCE_TIERS_H

#include "coreclr/compilation.h"

enum { TIERS_TEXT_SIZE = 96 };

/* For an optimised root: writes the value of KEY_UNTIERED, which is empty if there is nothing to say. */
void tiers_explain_bypass(struct compilation *compilation, char text[TIERS_TEXT_SIZE]);

/* For a root that the JIT has declined to optimise: writes the value of KEY_TOO_LARGE. That is empty if the
 * JIT had another motive, as it has for a static constructor. */
void tiers_explain_size(struct compilation *compilation, char text[TIERS_TEXT_SIZE]);

#endif
