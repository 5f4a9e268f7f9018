// The files in this folder were written by released versions, and must open in every later one.
// NAME_1.h5 is of release 1.0, and NAME_1.1.h5 of release 1.1.
#include <gmock/gmock.h>

#include "common/files.hpp"

namespace clatter {
namespace {

using testing::HasSubstr;

class ReleasedFiles : public testing::Test {
 protected:
  std::string output_of(const std::string& command) const {
    const test::CommandOutput output = folder_.shell(
        "set -e; cp '" + test::source_path("tests/released").string() + "'/*.h5 .; " + command);
    EXPECT_EQ(output.status, 0) << command << "\n" << output.err;
    return output.out;
  }

  test::Scratch folder_;
};

TEST_F(ReleasedFiles, AreShownAndPlotted) {
  for (const auto& [name, figure] : {std::pair{"result_1", "652865d10732af48"},
                                     {"result_1.1", "78ace1630ceb5160"},
                                     {"layouts_1", "3.094e+06"},
                                     {"reduce_1", "15.2"},
                                     {"pi_1", "3.141592773437500"},
                                     {"local-memory_1", "15.9"},
                                     {"validation_1", "1 passed"}}) {
    const std::string file = std::string(name) + ".h5";
    EXPECT_THAT(output_of("clatter plot -o a.svg " + file + "; clatter show " + file),
                HasSubstr(figure));
  }
}

// The values are the file's own, as h5py reads them, times its scale of 1e9.
TEST_F(ReleasedFiles, AResultKeepsEveryTally) {
  for (const auto& [tally, row] : {std::pair{"dose", "-1,1.33333333333,1.5,7.66503073033"},
                                   {"organs", "bone,29.6,16,0.05,0.06,52327720.98779"},
                                   {"image", ",1900438.54588"}}) {
    EXPECT_THAT(output_of("clatter export result_1.h5 -o a.csv --tally " + std::string(tally) +
                          "; cat a.csv"),
                HasSubstr(row));
  }
}

TEST_F(ReleasedFiles, AResultKeepsItsStructuresViewsAndMatrix) {
  for (const auto& [tally, value] : {std::pair{"organs", "half,32,32,1.66429358"},
                                     {"views", ",1490000"},
                                     {"matrix --select beamlet=0", ",6.6961766"}}) {
    EXPECT_THAT(output_of("clatter export result_1.1.h5 -o a.csv --tally " + std::string(tally) +
                          "; cat a.csv"),
                HasSubstr(value));
  }
  EXPECT_THAT(output_of("clatter dvh result_1.1.h5"), HasSubstr("half"));
}

TEST_F(ReleasedFiles, AMachineIsStillRead) {
  EXPECT_THAT(output_of("clatter example plan > plan.yaml; clatter check plan.yaml --set "
                        "'source={type: linac, mode: 6X, monitor_units: 1, isocenter: [0, 0, 0], "
                        "jaws: {x: [-5, 5], y: [-5, 5]}, machine: " +
                        test::source_path("tests/released/machine_1.1.yaml").string() + "}'"),
              HasSubstr("machine_1.1.yaml"));
}

TEST_F(ReleasedFiles, AResultIsExtendedFromItsOwnDeck) {
  EXPECT_THAT(
      output_of("clatter run '" + test::source_path("tests/released/result_1.yaml").string() +
                "' -o result_1.h5 --resume --set histories=6000"),
      HasSubstr("6000 in 15 batches"));
}

}  // namespace
}  // namespace clatter
