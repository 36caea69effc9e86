/* Each of these is in the file of its name. */
#ifndef INLAY_DIALECTS_DOTNET_DIAGNOSES_DIAGNOSES_H
#define INLAY_DIALECTS_DOTNET_DIAGNOSES_DIAGNOSES_H

#include "analysis/findings/diagnosis.h"

void diagnose_async_call(struct examination *exam);
void diagnose_cleared_frame(struct examination *exam);
void diagnose_escape(struct examination *exam);
void diagnose_function_pointer(struct examination *exam);
void diagnose_generic_virtual(struct examination *exam);
void diagnose_large_finally(struct examination *exam);
void diagnose_many_locals(struct examination *exam);
void diagnose_no_profile(struct examination *exam);
void diagnose_shared_generic(struct examination *exam);
void diagnose_static_delegate(struct examination *exam);
void diagnose_static_init(struct examination *exam);
void diagnose_unguessed_target(struct examination *exam);
void diagnose_unoptimised(struct examination *exam);

#endif
