// Any change to the bits of a result shows here, whether it was meant or not.
#include <gtest/gtest.h>

#include "common/files.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace clatter {

TEST(PinnedDigests, HaveNotMoved) {
  const test::Scratch folder;
  const std::string pins = read_file(test::source_path("tests/pinned/digests.txt"));
  for (const std::string_view line : split_lines(pins)) {
    if (line.starts_with('#')) continue;
    const std::vector<std::string_view> words = split_words(line);
    const std::string deck = test::source_path("tests/pinned/" + std::string(words[0]) + ".yaml");
    const test::CommandOutput run =
        folder.shell("clatter run --quiet '" + deck + "' | grep Digest");
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(split_words(run.out).back(), words[1]) << deck;
  }
}

}  // namespace clatter
