/*
 * The compilers that the command knows. This is the only file outside their own folders that names them.
 *
 * HOST(word, dialect) stands for `word_host` in hosts/word/, and `dialect_dialect` in dialects/dialect/. The
 * word is that of --host. The first line is for scripts and commands that name no compiler, and the last for
 * scripts of a compiler that is not listed.
 */
#ifndef INLAY_HOST_TABLE_H
#define INLAY_HOST_TABLE_H

/* clang-format off */
#define FOR_EACH_HOST(HOST) \
    HOST(dotnet, dotnet) \
    HOST(llvm, llvm) \
    HOST(own, plain)
/* clang-format on */

#endif
