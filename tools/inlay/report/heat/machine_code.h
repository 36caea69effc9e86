/* The machine code that a method ran as, for `inlay heat --asm`. */
#ifndef INLAY_REPORT_HEAT_MACHINE_CODE_H
#define INLAY_REPORT_HEAT_MACHINE_CODE_H

#include "report/heat/heat.h"

/*
 * Prints the compilations in which the method has samples, the hottest first. Of one that it was inlined
 * into, it prints only the method's part and what surrounds it.
 */
void machine_code_print(const struct heat_report *report, const struct tally *method);

/* For a node of the time tree: "Cart:Total (Cart.cs:12) > Item:Price (Item.cs:3)". It is escaped. */
const char *code_origin_label(struct strings *strings, const struct stacks *stacks, uint32_t node);

#endif
