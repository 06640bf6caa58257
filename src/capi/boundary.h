// The edge of the C API: no exception crosses it, and no null pointer gets past it.
#pragma once

#include <highvane/c/values.h>
#include <highvane/error.h>

#include <string>

namespace highvane::capi {

/// Turns the exception that is being handled into a status and this thread's message.
hv_status report_exception() noexcept;

template <class Body>
hv_status guarded(const Body& body) noexcept {
    try {
        body();
        return HV_OK;
    } catch (...) {
        return report_exception();
    }
}

template <class T>
T& required(T* pointer, const char* name) {
    if (pointer == nullptr) throw Error(std::string(name) + " is null");
    return *pointer;
}

}  // namespace highvane::capi

/// What a parameter points to. The error for a null one has its name.
#define AT(pointer) ::highvane::capi::required(pointer, #pointer)
