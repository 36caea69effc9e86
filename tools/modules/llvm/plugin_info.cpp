/* The plugin that every compiler is given. It uses none of LLVM's C++ interface, so any version can load it.
 */
#include <cstdint>

#include "versions.h"

/*
 * LLVM's PassPluginLibraryInfo. Since LLVM 22 it has a fifth word, for which an older caller has no room. An
 * object that cannot be copied is built in the caller's own storage, so that word is written only if it is
 * there.
 */
struct PluginInfo {
    explicit PluginInfo(bool has_second_api) : api_version(has_second_api ? 2 : 1)
    {
        if (void *entry = advisor_function("inlay_llvm_register"))
            register_callbacks = reinterpret_cast<void (*)(void *)>(entry);
        if (has_second_api)
            before_code_generation = nullptr;
    }

    PluginInfo(const PluginInfo &) = delete;

    uint32_t api_version;
    const char *name = "inlay", *version = PACKAGE_VERSION;
    void (*register_callbacks)(void *pass_builder) = [](void *) {};
    void *before_code_generation;
};

#ifdef __clang__
#pragma clang diagnostic ignored "-Wreturn-type-c-linkage" /* the caller is C++ too */
#endif

extern "C" PluginInfo llvmGetPassPluginInfo()
{
    enum { FIRST_LLVM_OF_SECOND_API = 22 };
    return PluginInfo(running_llvm_version() >= FIRST_LLVM_OF_SECOND_API);
}
