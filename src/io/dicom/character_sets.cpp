#include "io/dicom/character_sets.hpp"
#include <algorithm>
#include "support/text.hpp"

namespace clatter::dicom {
namespace {

struct CharacterSet {
  std::string_view term;    // its end, which is the same with ISO 2022's escapes and without
  std::string_view escape;  // what follows ESC to switch to it
  const char* encoding;     // as iconv names it
};

constexpr CharacterSet character_sets[] = {
    {"IR 6", "(B", "ISO-8859-1"},     {"IR 100", "-A", "ISO-8859-1"},
    {"IR 101", "-B", "ISO-8859-2"},   {"IR 109", "-C", "ISO-8859-3"},
    {"IR 110", "-D", "ISO-8859-4"},   {"IR 144", "-L", "ISO-8859-5"},
    {"IR 127", "-G", "ISO-8859-6"},   {"IR 126", "-F", "ISO-8859-7"},
    {"IR 138", "-H", "ISO-8859-8"},   {"IR 148", "-M", "ISO-8859-9"},
    {"IR 203", "-b", "ISO-8859-15"},  {"IR 166", "-T", "TIS-620"},
    {"IR 13", ")I", "SHIFT_JIS"},     {"IR 14", "(J", "SHIFT_JIS"},
    {"IR 87", "$B", "ISO-2022-JP-2"}, {"IR 159", "$(D", "ISO-2022-JP-2"},
    {"IR 149", "$)C", "EUC-KR"},      {"IR 58", "$)A", "GB18030"},
    {"IR 192", "%G", "UTF-8"},        {"GB18030", "?", "GB18030"},
    {"GBK", "?", "GB18030"}};

}  // namespace

std::string decoded_text(std::string_view bytes, std::string_view sets) {
  std::string text;
  for (std::string_view run : split(bytes, '\x1b')) {
    const bool is_first = run.data() == bytes.data();
    const auto* const set = std::ranges::find_if(character_sets, [&](const CharacterSet& each) {
      return is_first ? trimmed(split(sets, '\\')[0]).ends_with(each.term)
                      : run.starts_with(each.escape);
    });
    if (set == std::end(character_sets)) {
      text += as_utf8(run);
      continue;
    }
    // iconv reads the escapes of the Japanese sets for itself.
    const bool keeps_escape = std::string_view(set->encoding).starts_with("ISO-2022");
    if (!is_first)
      run = keeps_escape ? std::string_view(run.data() - 1, run.size() + 1)
                         : run.substr(set->escape.size());
    text += converted_to_utf8(run, set->encoding).value_or(as_utf8(run));
  }
  return text;
}

}  // namespace clatter::dicom
