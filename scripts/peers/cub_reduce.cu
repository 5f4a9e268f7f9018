// Times NVIDIA's CUB on the work of `clatter bench reduce`, and in the same way: by the host's
// clock, as the median of 21 batches of 20 queued calls with one wait a batch.
//
//   nvcc -O3 -std=c++17 -arch=native scripts/peers/cub_reduce.cu -o cub_reduce && ./cub_reduce
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <random>
#include <vector>

namespace {

constexpr int longest = 1 << 28;
constexpr int segments = 1000;

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "error: %s\n", cudaGetErrorString(status));
  std::exit(3);
}

template <class Value>
Value* on_device(const std::vector<Value>& values) {
  Value* copy = nullptr;
  check(cudaMalloc(&copy, values.size() * sizeof(Value)));
  check(cudaMemcpy(copy, values.data(), values.size() * sizeof(Value), cudaMemcpyHostToDevice));
  return copy;
}

template <class Call>
void report(const char* type, const char* work, int count, std::size_t value_bytes, int calls,
            Call call) {
  std::vector<double> samples;
  for (int batch = 0; batch <= 21; ++batch) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; ++i) call();
    check(cudaDeviceSynchronize());
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    if (batch > 0) samples.push_back(taken.count() / calls);  // the first warms up
  }
  std::sort(samples.begin(), samples.end());
  const double seconds = samples[samples.size() / 2];
  std::printf("%-7s %-14s %10d %9.1f %8.1f\n", type, work, count, 1e6 * seconds,
              1e-9 * count * value_bytes / seconds);
}

template <class Value>
void time_type(const char* type, const std::vector<int>& bounds) {
  std::mt19937 random(1);
  std::vector<Value> host(longest);
  for (Value& value : host) value = static_cast<Value>(random() >> 8);
  Value* const values = on_device(host);
  Value* const sums = on_device(std::vector<Value>(segments));
  int* const starts = on_device(bounds);
  std::size_t work_bytes = 1 << 20;  // CUB returns an error if it needs more
  char* const work = on_device(std::vector<char>(work_bytes));

  const auto sum = [&](int first, int end, Value* result) {
    check(cub::DeviceReduce::Sum(work, work_bytes, values + first, result, end - first));
  };
  for (const int power : {10, 14, 17, 20, 24, 28}) {
    report(type, "one sum", 1 << power, sizeof(Value), 20, [&] { sum(0, 1 << power, sums); });
  }
  report(type, "one launch", bounds.back(), sizeof(Value), 20, [&] {
    check(cub::DeviceSegmentedReduce::Sum(work, work_bytes, values, sums, segments, starts,
                                          starts + 1));
  });
  report(type, "one call each", bounds.back(), sizeof(Value), 1, [&] {
    for (int i = 0; i < segments; ++i) sum(bounds[i], bounds[i + 1], sums + i);
  });
  for (void* memory : std::vector<void*>{values, sums, starts, work}) check(cudaFree(memory));
}

}  // namespace

int main() {
  std::mt19937_64 random(1);
  std::vector<int> bounds{0};
  while (bounds.size() <= segments) bounds.push_back(bounds.back() + 1 + random() % 100000);

  cudaDeviceProp device;
  check(cudaGetDeviceProperties(&device, 0));
  std::printf("CUB %d.%d.%d on %s\n", CUB_MAJOR_VERSION, CUB_MINOR_VERSION, CUB_SUBMINOR_VERSION,
              device.name);
  std::printf("%-7s %-14s %10s %9s %8s\n", "type", "work", "elements", "us", "GB/s");
  time_type<float>("float", bounds);
  time_type<std::uint64_t>("uint64", bounds);
}
