// Built programs and their kernels.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "device/buffer.hpp"
#include "device/program_source.hpp"

namespace clatter {

/// Tells a program from those of any other source, options, device or driver.
std::string program_key(const DeviceInfo& device, const ProgramSource& source);

class Program {
 public:
  /// Builds the source, or takes it from memory or from the cache on disk. $CLATTER_BUILD_OPTIONS
  /// is appended to the options. A failed build throws DeviceError with the compiler's messages.
  Program(const Device& device, const ProgramSource& source);

  /// What the compiler said when it built this. NVIDIA's gives registers and spills.
  [[nodiscard]] const std::string& log() const { return log_; }

 private:
  friend class UntypedKernel;
  const Device* device_;
  std::shared_ptr<void> handle_;
  std::string log_;
};

struct KernelResources {
  std::size_t local_bytes = 0;
  std::size_t private_bytes = 0;
  std::size_t max_work_group_size = 0;
  std::size_t preferred_multiple = 0;
};

struct Launch {
  std::size_t groups = 1;
  std::size_t group_size = 1;
};

class UntypedKernel {
 public:
  UntypedKernel(const Program& program, std::string name);
  [[nodiscard]] KernelResources resources() const;

  /// Runs one group, with zeros in all arguments and buffers, and waits. `argument_bytes` has 0 for
  /// a buffer.
  void run_on_zeros(const std::vector<std::size_t>& argument_bytes, std::size_t group_size);

 protected:
  void bind(unsigned index, const DeviceMemory& memory) {
    void* const handle = memory.handle();
    bind_bytes(index, sizeof handle, static_cast<const void*>(&handle));
  }

  template <class Value>
  void bind(unsigned index, const Buffer<Value>& buffer) {
    bind(index, buffer.memory());
  }
  template <class Value>
  requires std::is_trivially_copyable_v<Value>
  void bind(unsigned index, const Value& value) { bind_bytes(index, sizeof value, &value); }
  void enqueue(Launch launch);

 private:
  void bind_bytes(unsigned index, std::size_t bytes, const void* value);
  const Device* device_;
  std::string name_;
  std::shared_ptr<void> handle_;
};

/// A kernel with its signature: Kernel<Buffer<float>, std::uint32_t>. A call queues it.
template <class... Arguments>
class Kernel : public UntypedKernel {
 public:
  using UntypedKernel::UntypedKernel;

  static std::vector<std::size_t> argument_bytes() {
    return {(std::is_trivially_copyable_v<Arguments> ? sizeof(Arguments) : 0)...};
  }

  void operator()(Launch launch, const Arguments&... arguments) {
    unsigned index = 0;
    (bind(index++, arguments), ...);
    enqueue(launch);
  }
};

}  // namespace clatter
