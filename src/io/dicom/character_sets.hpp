// Text in the character sets of PS3.3 C.12.1.1.2.
#pragma once

#include <string>
#include <string_view>

namespace clatter::dicom {

/// As UTF-8. `sets` is the object's SpecificCharacterSet.
std::string decoded_text(std::string_view bytes, std::string_view sets);

}  // namespace clatter::dicom
