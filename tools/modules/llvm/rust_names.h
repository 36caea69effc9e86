#ifndef INLAY_LLVM_RUST_NAMES_H
#define INLAY_LLVM_RUST_NAMES_H

#ifdef __cplusplus
extern "C" {
#endif

/*
 * The path that a symbol in Rust's legacy mangling spells, without its hash; or NULL for any other symbol.
 * The caller frees it.
 */
char *rust_legacy_name(const char *symbol);

#ifdef __cplusplus
}
#endif

#endif
