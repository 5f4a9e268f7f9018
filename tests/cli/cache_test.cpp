#include <gmock/gmock.h>

#include "common/files.hpp"

namespace clatter {
namespace {

TEST(KernelCache, DamagedFilesAreBuiltAgainAndWholeOnesKept) {
  const test::Scratch folder;
  const test::CommandOutput output = folder.shell(R"sh(
    set -e
    touch renamed
    export XDG_CACHE_HOME=$PWD/cache LD_PRELOAD=')sh" CLATTER_FAULTY_DRIVER R"sh('
    pi() { clatter bench pi --steps 1000 --widths 1 --types float; }
    files() { ls -i cache/clatter/kernels/*; }
    pi & pi
    wait $!
    files > before
    pi
    files | cmp - before
    truncate -s 1000 cache/clatter/kernels/*
    pi)sh");
  EXPECT_EQ(output.status, 0) << output.out << output.err;
}

}  // namespace
}  // namespace clatter
