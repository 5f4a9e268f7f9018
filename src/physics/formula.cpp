// Chemical formulas, read into mass fractions.
#include <fmt/format.h>

#include <algorithm>

#include "physics/element.hpp"
#include "physics/materials.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

/// Without blanks, and with typeset subscripts and hydrate dots as their ASCII forms.
std::string plain_formula(std::string_view text) {
  constexpr std::string_view subscript = "\xE2\x82";  // then 0x80 + the digit
  constexpr std::string_view dot = "·";
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    if (rest.size() > 2 && rest.starts_with(subscript)) {
      i += subscript.size();
      plain += static_cast<char>('0' + (text[i] & 0x7F));
    } else if (rest.starts_with(dot)) {
      i += dot.size() - 1;
      plain += '*';
    } else if (text[i] != ' ' && text[i] != '\t') {
      plain += text[i];
    }
  }
  return plain;
}

class FormulaReader {
 public:
  explicit FormulaReader(std::string_view formula)
      : formula_(formula), plain_(plain_formula(formula)), rest_(plain_) {}

  /// Each element's mass in one mole.
  std::vector<Constituent> masses() {
    std::vector<Constituent> all;
    do {
      const double molecules = count();
      add(all, group(0), molecules);
    } while (take('*'));
    if (!rest_.empty()) refuse(fmt::format("cannot read {}", in_quotes(rest_)));
    return all;
  }

 private:
  static constexpr int deepest = 16;

  static void add(std::vector<Constituent>& sum, const std::vector<Constituent>& part,
                  double times) {
    for (const auto& [atomic_number, mass] : part) sum.push_back({atomic_number, times * mass});
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    throw InputError(fmt::format("in the formula {}: {}; write it like H2O or Ca5(PO4)3OH",
                                 in_quotes(formula_), cause));
  }

  [[nodiscard]] bool next_within(char first, char last, std::size_t ahead = 0) const {
    return ahead < rest_.size() && rest_[ahead] >= first && rest_[ahead] <= last;
  }

  bool take(char wanted) {
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  double count() {
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789."));
    if (digits.empty()) return 1;
    rest_.remove_prefix(digits.size());
    const double value = parse_number(digits).value_or(0);
    const bool padded = digits.starts_with('0') && !digits.starts_with("0.");  // C02 for CO2
    if (value <= 0 || value > 1e9 || padded) {
      refuse(fmt::format("{} is not a number of atoms", in_quotes(digits)));
    }
    return value;
  }

  Constituent atom() {
    const std::string_view symbol = rest_.substr(0, next_within('a', 'z', 1) ? 2 : 1);
    const std::optional<int> atomic_number = atomic_number_of(symbol);
    if (!atomic_number) {
      refuse(fmt::format("{} is not the symbol of an element from H to Fm", in_quotes(symbol)));
    }
    rest_.remove_prefix(symbol.size());
    return {*atomic_number, element(*atomic_number).atomic_weight};
  }

  std::vector<Constituent> bracketed(char closing, int depth) {
    if (depth == deepest) refuse("the brackets are nested too deeply");
    std::vector<Constituent> inside = group(depth + 1);
    if (!take(closing)) refuse(fmt::format("a closing {} is missing", closing));
    return inside;
  }

  std::vector<Constituent> group(int depth) {
    std::vector<Constituent> all;
    while (true) {
      std::vector<Constituent> part;
      if (take('(')) {
        part = bracketed(')', depth);
      } else if (take('[')) {
        part = bracketed(']', depth);
      } else if (next_within('A', 'Z')) {
        part = {atom()};
      } else {
        break;
      }
      add(all, part, count());
    }
    if (next_within('a', 'z')) refuse("each symbol must begin with a capital letter");
    if (all.empty()) refuse("an element's symbol is missing");
    return all;
  }

  std::string_view formula_;
  std::string plain_;
  std::string_view rest_;
};

}  // namespace

std::vector<Constituent> formula_constituents(std::string_view formula) {
  return normalized_constituents(FormulaReader(formula).masses());
}

}  // namespace clatter
