// Lists of alternatives, each of which is a type in a file of its own.
#pragma once

#include <type_traits>
#include <variant>

namespace clatter {

/// Calls `visit` with a std::type_identity of each alternative, in order.
template <class Variant, class Visit>
void for_each_alternative(Visit visit) {
  [&]<class... Types>(std::type_identity<std::variant<Types...>>) {
    (visit(std::type_identity<Types>{}), ...);
  }(std::type_identity<Variant>{});
}

}  // namespace clatter
