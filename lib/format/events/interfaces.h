/* Finding the explicit implementations of interfaces among names that were logged as "Class.Method". */
#ifndef INLAY_FORMAT_EVENTS_INTERFACES_H
#define INLAY_FORMAT_EVENTS_INTERFACES_H

#include "format/events/log.h"

/* Changes "Shop.Cart.System.IDisposable:Dispose" to "Shop.Cart:System.IDisposable.Dispose" in every event. */
inlay_status inl_log_respell_implementations(struct log *log);

#endif
