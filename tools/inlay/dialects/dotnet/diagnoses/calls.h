/* What several of the diagnoses ask about calls. */
#ifndef INLAY_DIALECTS_DOTNET_DIAGNOSES_CALLS_H
#define INLAY_DIALECTS_DOTNET_DIAGNOSES_CALLS_H

#include "analysis/findings/diagnosis.h"

/* Whether the call is indirect, and no diagnosis has explained it yet. */
bool is_open_indirect_call(const struct hot_call *hot);

/* The method that the source calls, which for a guess is not the node's own. */
const char *declared_callee(struct examination *exam, const struct hot_call *hot);

bool calls_delegate(struct examination *exam, const struct hot_call *hot);

/* Whether the user can edit the method that makes the call. */
bool is_users_site(struct examination *exam, inlay_node call);

/* The samples in the helpers that a root or an inline calls itself, and whose names match a shell pattern. */
double samples_in_helpers(struct examination *exam, inlay_node holder, const char *pattern);

/* Whether the run had this setting, such as "TieredPGO=0", or with no "=" any value of it. */
bool run_has_setting(const struct examination *exam, const char *setting);

#endif
