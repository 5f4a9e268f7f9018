// Ranks over MPI. A failed MPI call ends the whole job, as the library's default handler does.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#ifdef CLATTER_MPI
#include <mpi.h>
#endif

#include "engine/ranks.hpp"
#include "support/errors.hpp"

namespace clatter {

namespace {

/// The variables are those of Open MPI's mpirun, of MPICH's and srun's PMI, and of PMIx.
bool launched_among_others() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const char* size = std::getenv(name); size && std::strcmp(size, "1") == 0) return false;
  }
  return std::getenv("OMPI_COMM_WORLD_SIZE") || std::getenv("PMI_SIZE") || std::getenv("PMIX_RANK");
}

#ifdef CLATTER_MPI

std::size_t rank_in(MPI_Comm group) {
  int rank = 0;
  MPI_Comm_rank(group, &rank);
  return rank;
}

/// MPI has no 128-bit integers, nor does it promise their alignment in its buffers.
void add_wide(void* from, void* into, int* count, MPI_Datatype* /*type*/) {
  for (std::size_t at = 0; at < *count * sizeof(Wide); at += sizeof(Wide)) {
    Wide term = 0;
    Wide sum = 0;
    std::memcpy(&term, static_cast<char*>(from) + at, sizeof term);
    std::memcpy(&sum, static_cast<char*>(into) + at, sizeof sum);
    sum += term;
    std::memcpy(static_cast<char*>(into) + at, &sum, sizeof sum);
  }
}

class MpiRanks : public Ranks {
 public:
  MpiRanks() {
    int threading = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
    int size = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    count_ = size;
    index_ = rank_in(MPI_COMM_WORLD);
    MPI_Comm node = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    index_on_node_ = rank_in(node);
    MPI_Comm_free(&node);
    MPI_Type_contiguous(2, MPI_UINT64_T, &wide_type_);
    MPI_Type_commit(&wide_type_);
    MPI_Op_create(add_wide, 1, &wide_sum_);
  }
  MpiRanks(const MpiRanks&) = delete;
  MpiRanks& operator=(const MpiRanks&) = delete;

  ~MpiRanks() override {
    MPI_Op_free(&wide_sum_);
    MPI_Type_free(&wide_type_);
    MPI_Finalize();
  }

  void add_up(std::span<std::uint64_t> values) override { reduce(values, MPI_UINT64_T, MPI_SUM); }
  void add_up(std::span<Wide> values) override { reduce(values, wide_type_, wide_sum_); }

 private:
  /// In pieces, since MPI counts in `int` and allocates a piece's worth of scratch.
  template <class Integer>
  void reduce(std::span<Integer> values, MPI_Datatype type, MPI_Op sum) {
    constexpr std::size_t piece = 1 << 16;
    for (std::size_t at = 0; at < values.size(); at += piece) {
      const int count = static_cast<int>(std::min(piece, values.size() - at));
      MPI_Reduce(is_first() ? MPI_IN_PLACE : &values[at], is_first() ? &values[at] : nullptr, count,
                 type, sum, 0, MPI_COMM_WORLD);
    }
  }

  void exchange(void* all, std::size_t item_bytes) override {
    MPI_Allgather(MPI_IN_PLACE, 0, MPI_BYTE, all, static_cast<int>(item_bytes), MPI_BYTE,
                  MPI_COMM_WORLD);
  }

  void broadcast(void* data, std::size_t bytes, std::size_t from) override {
    MPI_Bcast(data, static_cast<int>(bytes), MPI_BYTE, static_cast<int>(from), MPI_COMM_WORLD);
  }

  MPI_Datatype wide_type_{};
  MPI_Op wide_sum_{};
};

#endif

}  // namespace

std::unique_ptr<Ranks> join_ranks() {
  if (!launched_among_others()) return std::make_unique<Ranks>();
#ifdef CLATTER_MPI
  auto ranks = std::make_unique<MpiRanks>();
  const char* const rank = std::getenv("PMIX_RANK");
  const bool among_others =
      std::getenv("OMPI_COMM_WORLD_SIZE") || std::getenv("PMI_SIZE") || std::strcmp(rank, "0") != 0;
  if (ranks->count() > 1 || !among_others) return ranks;
  throw InputError(
      "the launcher started several tasks, but MPI sees each alone, so each would run the whole "
      "deck; use the mpirun of the MPI that clatter was built with, or choose srun's --mpi to "
      "match it");
#else
  throw InputError(
      "this clatter was built without MPI; run it without mpirun, or install MPI (apt install "
      "libopenmpi-dev) and build it again");
#endif
}

}  // namespace clatter
