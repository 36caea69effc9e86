/* The versions of .NET that inlay supports. The module's table, and all help and messages, come from here. */
#ifndef INLAY_CORECLR_KNOWN_VERSIONS_H
#define INLAY_CORECLR_KNOWN_VERSIONS_H

#define KNOWN_VERSIONS(FIRST, NEXT, LAST) FIRST(8) NEXT(9) NEXT(10) LAST(11)

#define VERSION_FIRST(major) ".NET " #major
#define VERSION_NEXT(major) ", " #major
#define VERSION_OR(major) " or " #major
#define VERSION_AND(major) " and " #major

/* String literals such as ".NET 1, 2 or 3" and ".NET 1, 2 and 3". */
#define ANY_KNOWN_VERSION KNOWN_VERSIONS(VERSION_FIRST, VERSION_NEXT, VERSION_OR)
#define ALL_KNOWN_VERSIONS KNOWN_VERSIONS(VERSION_FIRST, VERSION_NEXT, VERSION_AND)

#endif
