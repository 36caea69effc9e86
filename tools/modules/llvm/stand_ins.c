/*
 * LLVMgold.so, through which GNU ld and gold optimise, has no option for a plugin. rustc's needs
 * RUSTC_BOOTSTRAP, which changes its code. So the preloaded library stands in for a function of LLVM that
 * each of them calls, and adds the plugin on the way there. In any other program it only passes the call on.
 */
#include <dlfcn.h>
#include <stdlib.h>

#include "process.h"
#include "terms.h"
#include "versions.h"

/* The caller may have been loaded privately, with an LLVM of its own. Finding that out is slow, and clang's
 * is not. */
static void *real_function(const char *symbol, void *caller, void *stand_in)
{
    if (process_tool() == TOOL_CLANG)
        return dlsym(RTLD_NEXT, symbol);
    Dl_info library;
    void *handle = dladdr(caller, &library) ? dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    void *real = handle ? dlsym(handle, symbol) : NULL;
    if (handle)
        dlclose(handle);
    return real && real != stand_in ? real : dlsym(RTLD_NEXT, symbol);
}

/* ---- The constructor of llvm::lto::LTO ---- */

typedef void lto_constructor(void *self, void *configuration, void *backend, unsigned threads, int kind);

static void add_to_link(void *configuration, void *of_llvm)
{
    const char *plugin = getenv(PLUGIN_VARIABLE);
    Dl_info llvm;
    if (!plugin || process_tool() != TOOL_OTHER_LINKER || !dladdr(of_llvm, &llvm))
        return;
    /* The advisor needs to see the LLVM that the linker loaded privately. */
    dlopen(llvm.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
    void (*add_plugin)(void *configuration, const char *path);
    *(void **)&add_plugin = advisor_function("inlay_llvm_add_plugin");
    if (add_plugin)
        add_plugin(configuration, plugin);
}

#define STAND_IN_FOR_LTO(name, symbol)                                                                       \
    lto_constructor name __asm__(symbol);                                                                    \
    void name(void *self, void *configuration, void *backend, unsigned threads, int kind)                    \
    {                                                                                                        \
        void *real = real_function(symbol, __builtin_return_address(0), (void *)(name));                     \
        add_to_link(configuration, real);                                                                    \
        ((lto_constructor *)real)(self, configuration, backend, threads, kind);                              \
    }

STAND_IN_FOR_LTO(construct_lto_since_20, "_ZN4llvm3lto3LTOC1ENS0_6ConfigENS0_11ThinBackendEjNS1_7LTOKindE")
STAND_IN_FOR_LTO(
    construct_lto_until_19,
    "_ZN4llvm3lto3LTOC1ENS0_6ConfigESt8functionIFSt10unique_ptrINS0_15ThinBackendProcESt14default_delete"
    "IS5_EERKS2_RNS_18ModuleSummaryIndexERNS_8DenseMapINS_9StringRefENSD_ImPNS_18GlobalValueSummaryENS_"
    "12DenseMapInfoImvEENS_6detail12DenseMapPairImSG_EEEENSH_ISE_vEENSK_ISE_SM_EEEES3_IFNS_8ExpectedIS4_"
    "INS_16CachedFileStreamES6_ISS_EEEEjRKNS_5TwineEEES3_IFNSR_IS10_EEjSE_SY_EEEEjNS1_7LTOKindE")

/* ---- llvm::PassBuilder::registerModuleAnalyses, which comes just after a tool has loaded its plugins ----
 */

#define REGISTER_ANALYSES                                                                                    \
    "_ZN4llvm11PassBuilder22registerModuleAnalysesERNS_15AnalysisManagerINS_6ModuleEJEEE"

typedef void analysis_registration(void *pass_builder, void *analyses);
analysis_registration register_analyses __asm__(REGISTER_ANALYSES);

void register_analyses(void *pass_builder, void *analyses)
{
    void *real = real_function(REGISTER_ANALYSES, __builtin_return_address(0), (void *)register_analyses);
    void (*register_plugin)(void *pass_builder) = NULL;
    if (getenv(PLUGIN_VARIABLE) && process_tool() == TOOL_RUSTC)
        *(void **)&register_plugin = advisor_function("inlay_llvm_register");
    if (register_plugin)
        register_plugin(pass_builder);
    ((analysis_registration *)real)(pass_builder, analyses);
}
