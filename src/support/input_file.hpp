// A file that a deck names, such as a phantom or a spectrum.
#pragma once

#include <string>

namespace clatter {

struct InputFile {
  std::string path;  // absolute
  std::string hash;  // of its bytes, as Hash::hex gives it
  bool operator==(const InputFile&) const = default;
};

}  // namespace clatter
