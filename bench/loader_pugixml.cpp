// pugixml reads the file into a buffer, and builds its tree there in place.
extern "C" {
#include "loaders.h"
}

#include <memory>
#include <pugixml.hpp>

namespace
{

void *load(const char *path)
{
    auto document = std::make_unique<pugi::xml_document>();
    return document->load_file(path) ? document.release() : nullptr;
}

size_t release(void *loaded)
{
    std::unique_ptr<pugi::xml_document> document(static_cast<pugi::xml_document *>(loaded));
    size_t nodes = 0;
    document->find_node([&nodes](pugi::xml_node node) {
        nodes += is_node_element(node.name());
        return false;
    });
    return nodes;
}

} // namespace

const loader loader_pugixml = {"pugixml", load, release};
