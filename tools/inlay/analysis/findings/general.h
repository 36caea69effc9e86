/* The diagnoses that hold for any compiler. Each is in the file of its name. */
#ifndef INLAY_ANALYSIS_FINDINGS_GENERAL_H
#define INLAY_ANALYSIS_FINDINGS_GENERAL_H

#include "analysis/findings/diagnosis.h"

void diagnose_budget(struct examination *exam);
void diagnose_compile_time(struct examination *exam);
void diagnose_refused_call(struct examination *exam);

#endif
