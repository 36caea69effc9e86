#ifndef INLAY_LLVM_TROUBLE_H
#define INLAY_LLVM_TROUBLE_H

#include "notice.h"

/* Tells the command, or else the compiler's standard error. */
__attribute__((format(printf, 2, 3))) void trouble_tell(enum notice_kind kind, const char *format, ...);

/* Warns of what follows this program's name. A run hears it once, however many processes say it. */
__attribute__((format(printf, 1, 2))) void trouble_tell_once(const char *format, ...);

#endif
