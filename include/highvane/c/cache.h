/* The C API's cache of slow work on disk. */
#ifndef HIGHVANE_C_CACHE_H
#define HIGHVANE_C_CACHE_H

#include <highvane/c/values.h>

HV_BEGIN

/* Whatever takes one also takes null, for none. */
typedef struct hv_cache hv_cache;

typedef struct hv_cache_lookups {
    uint64_t hits;
    uint64_t misses;
} hv_cache_lookups;

typedef struct hv_cache_statistics {
    size_t struct_size;
    hv_cache_lookups images;
    hv_cache_lookups meshes;
    hv_cache_lookups mips;
    hv_cache_lookups impostors;
    uint64_t damaged;
    uint64_t unwritten;
    uint64_t evicted;
} hv_cache_statistics;
HV_DESCRIPTION(hv_cache_statistics);

/* A `most_bytes` of 0 takes the default. */
HIGHVANE_API hv_status hv_cache_create(const char* folder, uint64_t most_bytes, hv_cache** cache);
HIGHVANE_API void hv_cache_destroy(hv_cache* cache);
HIGHVANE_API hv_status hv_cache_get_statistics(const hv_cache* cache, hv_cache_statistics* statistics);

HV_END

#endif
