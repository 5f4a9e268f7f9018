#include <gmock/gmock.h>

#include <random>

#include "common/files.hpp"
#include "common/sample_result.hpp"
#include "io/hdf5/hdf5.hpp"
#include "io/hdf5/result_file.hpp"
#include "result/analysis/summary.hpp"
#include "support/files.hpp"

namespace clatter {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

void expect_sample_tallies(const Result& read) {
  const Result sample = test::sample_result();
  ASSERT_EQ(read.tallies.size(), sample.tallies.size());
  for (std::size_t i = 0; i < read.tallies.size(); ++i) {
    const auto fields = [&](const Result& result) {
      const Array& t = result.tallies[i];
      return std::tie(t.name, t.type, t.score, t.units, t.axes, t.mean, t.error);
    };
    EXPECT_TRUE(fields(read) == fields(sample)) << sample.tallies[i].name;
  }
}

TEST(ResultFile, AResultComesBackAsItWasWritten) {
  const test::Scratch folder;
  Result written = test::sample_result();
  written.state.reset();
  write_result(folder / "résultat.h5", written);
  const Result read = read_result(folder / "résultat.h5");
  expect_sample_tallies(read);
  EXPECT_EQ(summary(read), summary(written));
  EXPECT_EQ(std::tie(read.title, read.deck, read.inputs, read.run.seed),
            std::tie(written.title, written.deck, written.inputs, written.run.seed));
  EXPECT_TRUE(read.tallies == written.tallies);
  EXPECT_FALSE(read_result(folder / "résultat.h5", ResultParts::all).state);
}

TEST(ResultFile, SumsOfEveryWidthComeBackExactly) {
  std::mt19937_64 random(1);
  std::vector<Wide> values(70'001);
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = (Wide{random()} << 64 | random()) >> (i / 256 % 128);
  Result written = test::sample_result();
  written.state->closed = written.state->squares = written.state->open =
      PackedIntegers(values.size());
  constexpr std::size_t piece = PackedIntegers::piece;
  written.state->squares.pack<Wide>(0, std::span(values).first(piece));
  written.state->squares.pack<Wide>(piece, std::span(values).subspan(piece));
  const test::Scratch folder;
  write_result(folder / "a.h5", written);

  const PackedIntegers read = read_result(folder / "a.h5", ResultParts::state).state->squares;
  std::vector<Wide> back(values.size());
  read.unpack(0, std::span(back).first(piece));
  read.unpack(piece, std::span(back).subspan(piece));
  EXPECT_TRUE(back == values);

  std::string bytes = read_file(folder / "a.h5");
  bytes[bytes.size() / 2] ^= 1;
  folder.write("a.h5", bytes);
  EXPECT_THAT([&] { read_result(folder / "a.h5", ResultParts::state); },
              ThrowsMessage<InputError>(HasSubstr("have changed")));
}

TEST(ResultFile, AFileOfVersionOneStillReads) {
  const std::filesystem::path file = test::source_path("tests/released/sample_1.h5");
  expect_sample_tallies(read_result(file));
  const Result checkpoint = read_result(file, ResultParts::state);
  EXPECT_TRUE(checkpoint.state->squares == test::sample_result().state->squares);
  EXPECT_EQ(checkpoint.run.digest, test::sample_result().run.digest);
}

TEST(ResultFile, OtherFilesAreRefusedByTheirCause) {
  const test::Scratch folder;
  write_result(folder / "whole.h5", test::sample_result());
  folder.write("cut.h5", read_file(folder / "whole.h5").substr(0, 9000));
  folder.write("text.h5", "histories: 1");
  hdf5::write_file(folder / "bench.h5", "clatter-bench", [](const hdf5::Node&) {});
  hdf5::write_file(folder / "hollow.h5", result_format, [](const hdf5::Node&) {});
  for (const auto& [name, cause] : {std::pair{"cut.h5", "cut short"},
                                    {"text.h5", "not an HDF5 file"},
                                    {"bench.h5", "is a clatter-bench file"},
                                    {"hollow.h5", "\"title\" is missing"},
                                    {"absent.h5", "No such file"}}) {
    const std::filesystem::path file = folder / name;
    EXPECT_THAT([&] { read_result(file); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  }
  EXPECT_EQ(hdf5::file_format(folder / "bench.h5"), "clatter-bench");
  EXPECT_EQ(hdf5::file_format(folder / "text.h5"), "");
}

TEST(Summary, AScaleGivesAbsoluteDoses) {
  Result result = test::sample_result();
  EXPECT_THAT(summary(result), HasSubstr("peak 1.335e-10 Gy per particle +- 50% at x 0.5"));
  result.run.scale = 1e8;
  EXPECT_THAT(summary(result), HasSubstr("peak 13.35 mGy"));
  EXPECT_THAT(summary(result), testing::ContainsRegex("sophagus +12 +256.3 +50%"));
}

}  // namespace
}  // namespace clatter
