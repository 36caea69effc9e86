/* Telling from the address in an instruction which field, length or element it can be reading or writing. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_MEMORY_ACCESS_H
#define INLAY_HOSTS_DOTNET_SAMPLING_MEMORY_ACCESS_H

#include "hosts/dotnet/sampling/index_set.h"
#include "hosts/dotnet/sampling/inlined_il.h"
#include "hosts/dotnet/sampling/machine_code.h"

/* `others` are all the steps that the instruction may be from, which may add their offsets to this one's. */
bool access_fits_step(const struct machine_instruction *instruction, const struct inlined_il *il,
                      const struct step *step, const struct index_set *others);

#endif
