// Writes JSON, with yaml-cpp's emitter.
#pragma once

#include <yaml-cpp/yaml.h>
#include <cmath>

namespace clatter {

class Json : public YAML::Emitter {
 public:
  Json() {
    SetOutputCharset(YAML::EscapeAsJson);
    SetStringFormat(YAML::DoubleQuoted);
    SetMapFormat(YAML::Flow);
    SetSeqFormat(YAML::Flow);
    SetNullFormat(YAML::LowerNull);
    SetDoublePrecision(7);
  }

  /// An entry of the open map. A number that is not finite becomes null.
  template <class Content>
  Json& entry(const char* key, const Content& content) {
    if constexpr (std::is_floating_point_v<Content>) {
      if (!std::isfinite(content)) return entry(key, YAML::Null);
    }
    *this << key << content;
    return *this;
  }
};

}  // namespace clatter
