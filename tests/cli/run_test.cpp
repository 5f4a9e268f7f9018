// `clatter run` as a user and a batch scheduler meet it: killed, resumed, spread over ranks.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "common/files.hpp"
#include "common/small_deck.hpp"
#include "io/hdf5/result_file.hpp"
#include "support/files.hpp"

namespace clatter {
namespace {

using testing::HasSubstr;

class RunCommand : public testing::Test {
 protected:
  RunCommand() { folder_.write("deck.yaml", test::small_deck); }

  Result run_ok(const std::string& command) const {
    const test::CommandOutput output = folder_.shell(command);
    EXPECT_EQ(output.status, 0) << command << "\n" << output.err;
    return read_result(folder_ / "deck.h5");
  }

  void expect_failure(const std::string& command, int status, const std::string& cause) const {
    const test::CommandOutput output = folder_.shell(command);
    EXPECT_EQ(output.status, status) << command;
    EXPECT_THAT(output.err, HasSubstr(cause));
    EXPECT_EQ(output.err.find(cause), output.err.rfind(cause)) << output.err;
  }

  /// Starts an endless run, waits until it has saved something new, and then does `action`, in
  /// which $run is its process.
  test::CommandOutput disturbed(const std::string& action) const {
    return folder_.shell(fmt::format(R"sh(
      state() {{ stat -c %i%y deck.h5 2>/dev/null; }}
      before=$(state)
      LD_PRELOAD='{}' clatter run deck.yaml --resume --set histories=1e15 --checkpoint 0.02s & run=$!
      for try in $(seq 6000); do
        [ "$(state)" = "$before" ] && kill -0 $run || break
        sleep 0.02
      done
      {}; wait $run)sh",
                                     CLATTER_FAULTY_DRIVER, action));
  }

  /// Extends the run in deck.h5 by a little, and compares it with one that ran in one piece.
  void expect_finish_as_unbroken(const std::string& launcher = "") const {
    const std::string run = fmt::format("clatter run deck.yaml --set histories={}",
                                        read_result(folder_ / "deck.h5").run.histories + 50'001);
    const Result resumed = run_ok(launcher + run + " --resume");
    const Result unbroken = run_ok(run + " --force");
    EXPECT_TRUE(resumed.run.complete);
    EXPECT_EQ(resumed.run.digest, unbroken.run.digest);
    EXPECT_EQ(resumed.tallies[0].error, unbroken.tallies[0].error);
    EXPECT_EQ(resumed.totals[1].error, unbroken.totals[1].error);
  }

  test::Scratch folder_;
};

TEST_F(RunCommand, KilledAtRandomAndResumedItEndsAsAnUnbrokenRun) {
  std::mt19937 random(1);
  for (int kill = 0; kill < 4; ++kill) {
    EXPECT_EQ(disturbed(fmt::format("sleep 0.{:03}; kill -KILL $run", random() % 300)).status, 137);
    EXPECT_FALSE(read_result(folder_ / "deck.h5").run.complete);
  }
  folder_.write("deck.h5.0123abcd.part", "what a kill in mid-write leaves");
  expect_finish_as_unbroken();
  EXPECT_EQ(folder_.shell("ls").out, "deck.h5\ndeck.yaml\n");
}

TEST_F(RunCommand, AMistypedCommandGetsASuggestion) {
  expect_failure("clatter rnu deck.yaml", 2, "did you mean \"run\"?");
}

TEST_F(RunCommand, WarnsWhereLocalElectronsWouldOutrunTheVoxelsOfADose) {
  const auto warnings = [&](const std::string& overrides) {
    return folder_.shell("clatter run deck.yaml --force --quiet " + overrides).err;
  };
  EXPECT_THAT(warnings("--set source.energy=20MeV"), HasSubstr("physics.electrons"));
  EXPECT_EQ(warnings("--set source.energy=20MeV --set 'tallies={k: {score: kerma}}'"), "");
  EXPECT_EQ(warnings(""), "");
}

TEST_F(RunCommand, SignalsSaveTheRun) {
  EXPECT_EQ(disturbed("kill -INT $run").status, 130);
  EXPECT_EQ(disturbed("kill -TERM $run").status, 143);
  EXPECT_THAT(folder_.shell("clatter show deck.h5").out, HasSubstr("Unfinished"));
  expect_finish_as_unbroken();
}

TEST_F(RunCommand, ASecondRunToOneOutputIsRefused) {
  const test::CommandOutput output = disturbed(
      "for how in --force --resume; do clatter run deck.yaml $how; echo $?; done; kill -TERM $run");
  EXPECT_EQ(output.out.substr(0, 4), "2\n2\n");
  EXPECT_THAT(output.err, HasSubstr("another"));
  EXPECT_EQ(output.status, 143);
  expect_finish_as_unbroken();
}

TEST_F(RunCommand, NotesStandApartFromTheSummary) {
  const std::string both = folder_.shell("clatter run deck.yaml 2>&1").out;
  EXPECT_TRUE(both.ends_with("Wrote deck.h5\n\n" + folder_.shell("clatter show deck.h5").out))
      << both;
}

TEST_F(RunCommand, ASmallResultCannotBeResumed) {
  const Result full = run_ok("clatter run deck.yaml");
  const std::string run =
      "clatter run deck.yaml --set 'store={precision: single, resumable: false}' ";
  const Result small = run_ok(run + "--force");
  EXPECT_EQ(small.run.digest, full.run.digest);
  EXPECT_EQ(small.tallies[0].mean[0], static_cast<float>(full.tallies[0].mean[0]));
  expect_failure(run + "--resume", 2, "resumable: false");
}

TEST_F(RunCommand, CompareReadsOurOwnExportsAndCurves) {
  run_ok("clatter run deck.yaml --set 'geometry.grid.x.bins=21' --set source.size=[6,6]");
  for (const char* file : {"a.mha", "a.mhd", "a.nii.gz", "a.3ddose"}) {
    const test::CommandOutput output =
        folder_.shell(fmt::format("clatter export deck.h5 -o {0} && clatter compare deck.h5 {0} && "
                                  "clatter compare deck.h5 {0} --gamma 0.1%,0.01mm",
                                  file));
    EXPECT_EQ(output.status, 0) << output.out << output.err;
    EXPECT_EQ(output.out.find("fluence") != std::string::npos, file == std::string("a.3ddose"));
  }

  // A profile far under the peak, in another unit.
  const Array dose =
      selected(selected(read_result(folder_ / "deck.h5").tallies[0], "z", "4"), "y", "1");
  std::string curve = "crossline (cm),y,depth,dose\n";
  for (std::size_t i = 0; i < 21; ++i)
    curve += fmt::format("{},-1.25,9,{}\n", dose.axes[0].position(i), 3e15 * dose.mean[i]);
  folder_.write("profile.csv", curve);
  const std::string gamma = "clatter compare deck.h5 profile.csv --gamma 3%,1mm --normalize max";
  EXPECT_THAT(folder_.shell(gamma).out, HasSubstr("100.00%"));
  folder_.write("profile.csv", "x,y,z,dose\n0,1,1,1\n0.5,1,1,1\n6,1,1,1\n7,1,1,1\n8,1,1,1\n");
  const test::CommandOutput outside = folder_.shell(gamma);
  EXPECT_EQ(outside.status, 1);
  EXPECT_THAT(outside.out, HasSubstr("outside"));
}

TEST_F(RunCommand, DeviceFaultsLeaveACheckpointToGoOnFrom) {
  const test::CommandOutput lost = disturbed("touch lost");
  EXPECT_EQ(lost.status, 3);
  EXPECT_THAT(lost.err, HasSubstr("the device was lost"));
  const std::string run = "LD_PRELOAD='" CLATTER_FAULTY_DRIVER "' clatter run deck.yaml --force";
  expect_failure("mv lost full; " + run, 3, "out of memory");
  expect_failure("mv full unbuildable; " + run, 3, "did not build");
  expect_finish_as_unbroken();
}

TEST_F(RunCommand, NoFailureTouchesTheLastGoodFile) {
  const std::string run = "clatter run deck.yaml ";
  const test::CommandOutput first = folder_.shell(run + "--quiet");
  EXPECT_EQ(first.err, "");
  EXPECT_EQ(first.out, folder_.shell("clatter show deck.h5").out);
  const std::string good = read_file(folder_ / "deck.h5");

  expect_failure(run, 2, "--force");
  expect_failure(run + "--resume --set source.energy=70keV", 2, "source.energy");
  expect_failure(run + "--resume --set seed=2", 2, "seed");
  expect_failure(run + "--resume --set variance_reduction=auto", 2, "variance_reduction");
  expect_failure(run + "--force -o deck.yaml", 2, "inputs");
  expect_failure(run + "-o absent/a.h5", 3, "create its folder");
  expect_failure("mkdir none; OCL_ICD_VENDORS=$PWD/none OCL_ICD_FILENAMES= " + run + "--force", 3,
                 "no OpenCL platform");
  expect_failure(
      "rmdir none; ulimit -f 8000; " + run +
          "--force --set 'tallies={t: {type: mesh, score: dose, x: {from: -5, to: 5, bins: "
          "1000}, y: {from: -5, to: 5, bins: 1000}}}'",
      3, "cannot write deck.h5: File too large");

  EXPECT_TRUE(read_file(folder_ / "deck.h5") == good);
  EXPECT_EQ(folder_.shell("ls").out, "deck.h5\ndeck.yaml\n");
}

TEST_F(RunCommand, CompareTellsIdenticalConsistentAndDifferent) {
  const std::string run =
      "clatter run deck.yaml --set source.energy=10keV --set histories=5e6 --set batch_size=1e5 ";
  Result biased = run_ok(run + "-o other.h5 --set seed=2 && " + run);
  for (double& dose : biased.tallies[0].mean) dose *= 1.01;
  write_result(folder_ / "biased.h5", biased);
  biased.tallies[0].axes[0].bins.edges.back() += 0.1;
  write_result(folder_ / "deeper.h5", biased);

  for (const auto& [arguments, status, text] :
       {std::tuple{"deck.h5 deck.h5", 0, "are identical"},
        {"deck.h5 other.h5", 0, "are consistent"},
        {"biased.h5 other.h5", 1, "are different"},
        {"deeper.h5 deck.h5", 2, "--gamma"},
        {"deeper.h5 deck.h5 --gamma 2%,2mm", 0, "100.00%"},
        {"biased.h5 deck.h5 --gamma 0.1%,0.01mm", 1, "misses"},
        {"biased.h5 deck.h5 --gamma 0.1%,0.01mm --normalize max", 0, "100.00%"},
        {"deck.h5 deck.h5 --gamma 2,2", 2, "units"},
        {"deck.h5 deck.h5 --tally does", 2, "dose"}}) {
    const test::CommandOutput output = folder_.shell(std::string("clatter compare ") + arguments);
    EXPECT_EQ(output.status, status) << arguments;
    EXPECT_THAT(output.out + output.err, HasSubstr(text)) << arguments;
  }
}

#ifdef CLATTER_MPI

/// Open MPI on this machine alone, whoever the user is and however few the cores.
std::string mpirun(int ranks) {
  return fmt::format(
      "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
      "OMPI_MCA_rmaps_base_oversubscribe=1 "
      "OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_btl_vader_single_copy_mechanism=none "
      "OMPI_MCA_oob_tcp_if_include=lo timeout 300 mpirun -n {} ",
      ranks);
}

TEST_F(RunCommand, AnyNumberOfRanksCarriesARunOn) {
  const std::string run = "clatter run deck.yaml --resume --set histories=";
  run_ok(mpirun(1) + run + "10001");
  EXPECT_EQ(run_ok(mpirun(3) + run + "500001 --checkpoint 0.1s").run.ranks, 3U);
  expect_finish_as_unbroken(mpirun(2));
}

TEST_F(RunCommand, ALauncherOfAnotherMpiIsRefused) {
  expect_failure(
      "OMPI_MCA_pml=ob1 OMPI_MCA_btl=self OMPI_MCA_ess_singleton_isolated=1 PMI_SIZE=4 PMI_RANK=1 "
      "clatter run deck.yaml",
      2, "each would run the whole deck");
}

TEST_F(RunCommand, AnErrorOnOneRankEndsAllWithOneMessage) {
  expect_failure(mpirun(1) + "clatter run deck.yaml : -n 1 clatter run deck.yaml --device absent",
                 2, "on rank 1: no device matches");
  EXPECT_FALSE(std::filesystem::exists(folder_ / "deck.h5"));
}

#else

TEST_F(RunCommand, WithoutMpiItRefusesToRunAsOneOfSeveralRanks) {
  expect_failure("OMPI_COMM_WORLD_SIZE=2 clatter run deck.yaml", 2, "built without MPI");
}

#endif

}  // namespace
}  // namespace clatter
