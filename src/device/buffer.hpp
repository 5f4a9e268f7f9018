// Arrays in a device's global memory.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "device/device.hpp"

namespace clatter {

/// Untyped memory. Copies share it. Reads and writes wait for the device; the rest is queued.
class DeviceMemory {
 public:
  DeviceMemory() = default;
  DeviceMemory(const Device& device, std::size_t bytes);

  void write(std::size_t offset, std::size_t bytes, const void* from);
  void read(std::size_t offset, std::size_t bytes, void* to) const;
  void copy_from(const DeviceMemory& from, std::size_t offset);
  void zero();

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  /// The cl_mem.
  [[nodiscard]] void* handle() const { return handle_.get(); }

 private:
  const Device* device_ = nullptr;
  std::size_t bytes_ = 0;
  std::shared_ptr<void> handle_;
};

template <class Value>
class Buffer {
 public:
  Buffer() = default;
  /// The contents start undefined.
  Buffer(const Device& device, std::size_t size) : memory_(device, size * sizeof(Value)) {}
  Buffer(const Device& device, const std::vector<Value>& values) : Buffer(device, values.size()) {
    write(values);
  }

  [[nodiscard]] std::size_t size() const { return memory_.bytes() / sizeof(Value); }
  [[nodiscard]] const DeviceMemory& memory() const { return memory_; }

  void write(std::span<const Value> values, std::size_t first = 0) {
    memory_.write(first * sizeof(Value), values.size_bytes(), values.data());
  }
  void read_into(std::span<Value> values, std::size_t first = 0) const {
    memory_.read(first * sizeof(Value), values.size_bytes(), values.data());
  }
  [[nodiscard]] std::vector<Value> read() const {
    std::vector<Value> values(size());
    read_into(values);
    return values;
  }
  /// Copies all of `from` to the elements from `first` on.
  void copy_from(const Buffer& from, std::size_t first) {
    memory_.copy_from(from.memory_, first * sizeof(Value));
  }
  void zero() { memory_.zero(); }

 private:
  DeviceMemory memory_;
};

}  // namespace clatter
