#include "support/files.hpp"

#include <gtest/gtest.h>

#include <fstream>

#include "common/files.hpp"
#include "support/errors.hpp"

namespace clatter {

TEST(Files, AnAbandonedWriteLeavesTheOldFileAndNothingElse) {
  const test::Scratch folder;
  write_file(folder / "result", "old");
  {
    const PendingFile pending(folder / "result");
    std::ofstream(pending.path()) << "half of the new";
  }
  EXPECT_EQ(read_file(folder / "result"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, WritingGoesThroughALink) {
  const test::Scratch folder;
  std::filesystem::create_symlink(folder.write("target", "old"), folder / "link");
  write_file(folder / "link", "new");
  EXPECT_EQ(read_file(folder / "target"), "new");
}

TEST(Files, RefusesWhatItCannotDo) {
  const test::Scratch folder;
  EXPECT_THROW(require_writable(folder / "absent/result"), SystemError);
  EXPECT_THROW(require_writable(folder.path()), SystemError);
  EXPECT_THROW(read_file(folder / "absent"), InputError);
  EXPECT_THROW(read_file(folder.write("long", "12345"), 4), InputError);
}

}  // namespace clatter
