/* Hints to the compiler. */
#ifndef INLAY_BASE_COMPILER_H
#define INLAY_BASE_COMPILER_H

#define INL_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

#define INL_LIKELY(condition) __builtin_expect(!!(condition), 1)

/* These force a function inline or out of line, where the compiler's own choice measured slower. */
#define INL_INLINE static inline __attribute__((always_inline))
#if __has_attribute(noipa) /* so that gcc keeps the arguments as they are, and a tail call stays one */
#define INL_OUT_OF_LINE static __attribute__((noipa))
#else
#define INL_OUT_OF_LINE static __attribute__((noinline))
#endif

#endif
