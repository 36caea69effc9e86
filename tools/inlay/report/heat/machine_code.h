/* The machine code that a method ran as, for `inlay heat --asm`. */
#ifndef INLAY_REPORT_HEAT_MACHINE_CODE_H
#define INLAY_REPORT_HEAT_MACHINE_CODE_H

#include "report/heat/heat.h"

/*
 * Prints the compilations in which the method has samples, the hottest first. Of one that it was inlined
 * into, it prints only the method's part and what surrounds it.
 */
void machine_code_print(const struct heat_report *report, const struct tally *method);

#endif
