// libFuzzer's entry points. FUZZ_TARGET names the parser, and the last argument is its corpus.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "fuzz/targets.hpp"

namespace {

clatter::test::FuzzTarget target;
std::filesystem::path work_folder;

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const char* const wanted = std::getenv("FUZZ_TARGET");
  for (const clatter::test::FuzzTarget& known : clatter::test::fuzz_targets()) {
    if (!wanted) std::puts(known.name.c_str());
    if (wanted && known.name == wanted) target = known;
  }
  if (!target.read) std::exit(wanted ? 2 : 0);

  work_folder = std::filesystem::temp_directory_path() / ("clatter-fuzz-" + target.name);
  std::filesystem::create_directory(work_folder);
  const std::filesystem::path corpus = (*argv)[*argc - 1];
  for (std::size_t i = 0; i < target.seeds.size() && std::filesystem::is_directory(corpus); ++i) {
    std::ofstream(corpus / ("seed-" + std::to_string(i)), std::ios::binary) << target.seeds[i];
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  clatter::test::accepts(target, work_folder, {data, data + size});
  return 0;
}
