#include <llvm/Demangle/Demangle.h>

#include <cstdlib>
#include <cstring>

#include "root.h"
#include "rust_names.h"

namespace
{

std::string take(char *text)
{
    std::string copy = text ? text : "";
    free(text);
    return copy;
}

/* The parts of a coroutine differ only in a suffix. One that is a mere number tells the reader nothing. */
std::string clone_label(const std::string &suffix)
{
    return suffix.find_first_not_of(".0123456789") == std::string::npos || suffix == ".ifunc"
               ? ""
               : " [clone " + suffix + "]";
}

/* Without the result type, which only templates have and which can be longer than all the rest. */
std::string itanium_name(const std::string &symbol)
{
    llvm::ItaniumPartialDemangler demangler;
    if (demangler.partialDemangle(symbol.c_str()))
        return "";
    std::string name = take(demangler.finishDemangle(nullptr, nullptr));
    std::string result = take(demangler.getFunctionReturnType(nullptr, nullptr)) + " ";
    return name.compare(0, result.size(), result) == 0 ? name.substr(result.size()) : name;
}

std::string microsoft_name(const std::string &symbol)
{
    int flags = llvm::MSDF_NoAccessSpecifier | llvm::MSDF_NoCallingConvention | llvm::MSDF_NoReturnType |
                llvm::MSDF_NoMemberType;
    return take(llvm::microsoftDemangle(symbol, nullptr, nullptr, llvm::MSDemangleFlags(flags)));
}

std::string demangled(std::string_view symbol)
{
    std::string whole(symbol.substr(0, std::min(symbol.find(".llvm."), symbol.find(".__uniq."))));
    if (char *name = rust_legacy_name(whole.c_str()))
        return take(name);
    std::string base = whole.substr(0, whole.find('.', 1)), label = clone_label(whole.substr(base.size())),
                name;
    if (base.compare(0, 2, "_Z") == 0)
        name = itanium_name(base);
    else if (base.compare(0, 2, "_R") == 0)
        name = take(llvm::rustDemangle(base));
    else if (base[0] == '?')
        name = microsoft_name(base);
    if (name.empty())
        name = base;
    /* A pattern ignores only what follows the parameters. */
    return name + (label.empty() || name.find('(') != std::string::npos ? "" : "()") + label;
}

} // namespace

const char *method_name(void * /*user*/, void *method, bool /*signature*/)
{
    Method &self = *static_cast<Method *>(method);
    if (self.name.empty())
        self.name = demangled(self.key);
    if (self.name.size() > INLAY_MAX_TEXT)
        self.name = self.key.substr(0, INLAY_MAX_TEXT);
    return self.name.empty() ? nullptr : self.name.c_str();
}
