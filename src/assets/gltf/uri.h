// The two encodings that URIs in glTF files use.
#pragma once

#include "assets/io/bytes.h"

#include <string>

namespace highvane::files {

/// Replaces each `%XX`. A percent sign that starts no such escape stands for itself.
std::string decode_escapes(std::string_view text);

/// The content of a `data:` URI. @throws Unreadable if it is malformed.
Bytes decode_data_uri(std::string_view uri);

}  // namespace highvane::files
