/* Marks the names that the shared library exports. C includes this too. */
#ifndef HIGHVANE_EXPORT_H
#define HIGHVANE_EXPORT_H

#if !defined(_WIN32)
#define HIGHVANE_API __attribute__((visibility("default")))
#elif defined(HIGHVANE_BUILDING)
#define HIGHVANE_API __declspec(dllexport)
#else
#define HIGHVANE_API
#endif

#endif
