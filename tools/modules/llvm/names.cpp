#include <llvm/Demangle/Demangle.h>

#include <cstdlib>
#include <cstring>

#include "root.h"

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
    return suffix.find_first_not_of(".0123456789") == std::string::npos ? "" : " [clone " + suffix + "]";
}

/* Without the result type, which only templates have and which can be longer than all the rest. */
std::string demangled(const std::string &symbol)
{
    std::string whole = symbol.substr(0, symbol.find(".__uniq."));
    std::string base = whole.substr(0, whole.find('.'));
    llvm::ItaniumPartialDemangler demangler;
    if (base.compare(0, 2, "_Z") != 0 || demangler.partialDemangle(base.c_str()))
        return whole;
    std::string name =
        take(demangler.finishDemangle(nullptr, nullptr)) + clone_label(whole.substr(base.size()));
    std::string result = take(demangler.getFunctionReturnType(nullptr, nullptr)) + " ";
    return name.compare(0, result.size(), result) == 0 ? name.substr(result.size()) : name;
}

} // namespace

const char *method_name(void * /*user*/, void *method, bool /*signature*/)
{
    Method &self = *static_cast<Method *>(method);
    if (self.name.empty())
        self.name = demangled(self.symbol);
    if (self.name.size() > INLAY_MAX_TEXT)
        self.name = self.symbol.substr(0, INLAY_MAX_TEXT);
    return self.name.empty() ? nullptr : self.name.c_str();
}
