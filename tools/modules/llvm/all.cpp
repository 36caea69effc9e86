/* Reading LLVM's headers takes far longer than compiling our code, so the files that use them are one unit.
 */
#undef PIC /* libtool defines it, and LLVM uses the name */
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized" /* gcc 12 is wrong about LLVM's SmallDenseMap */
#endif

#include "advisor.cpp"
#include "cost_model.cpp"
#include "forced_inlines.cpp"
#include "inlining.cpp"
#include "link_output.cpp"
#include "names.cpp"
#include "plugin.cpp"
#include "remaining_calls.cpp"
#include "sites.cpp"
#include "sizes.cpp"
