// For tests of bad input.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "support/errors.hpp"

namespace clatter::test {

/// Succeeds if `work` throws an InputError whose message holds `words`.
inline testing::AssertionResult refuses(const std::function<void()>& work,
                                        const std::string& words) {
  try {
    work();
  } catch (const InputError& error) {
    if (std::string(error.what()).find(words) != std::string::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << words << "\" is not in: " << error.what();
  }
  return testing::AssertionFailure() << "it was accepted; expected \"" << words << '"';
}

}  // namespace clatter::test
