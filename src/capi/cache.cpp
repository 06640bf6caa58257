// The C API's cache.
#include "capi/links.h"

using namespace highvane;
using namespace highvane::capi;

namespace highvane::capi {

void link(auto& io, Like<hv_cache_statistics> auto& c, Like<CacheStatistics> auto& it) {
    io(c.images, it.images);
    io(c.meshes, it.meshes);
    io(c.mips, it.mips);
    io(c.impostors, it.impostors);
    io(c.damaged, it.damaged);
    io(c.unwritten, it.unwritten);
    io(c.evicted, it.evicted);
}

}  // namespace highvane::capi

DEFINE_DESCRIPTION(hv_cache_statistics, CacheStatistics)

hv_status hv_cache_create(const char* folder, uint64_t most_bytes, hv_cache** cache) {
    return guarded([&] {
        hv_cache*& made = AT(cache);
        made = new hv_cache{Cache(path_of(&AT(folder)), most_bytes > 0 ? most_bytes : Cache::default_bytes)};
    });
}

void hv_cache_destroy(hv_cache* cache) {
    delete cache;
}

hv_status hv_cache_get_statistics(const hv_cache* cache, hv_cache_statistics* statistics) {
    return guarded([&] { write_kept(GETTER_WRITER, AT(statistics), AT(cache).statistics()); });
}
