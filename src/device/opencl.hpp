// The OpenCL bindings and the handles built from them; private to this folder.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <deque>
#include <mutex>
#include <string_view>
#include <utility>
#include <vector>

#include <future>
#include "device/device.hpp"

namespace clatter {

/// What the queues of one context share.
struct SharedByQueues {
  struct Built {
    cl::Program program;
    std::string log;
  };
  std::mutex mutex;
  std::map<std::string, std::shared_future<Built>> programs;                 // by program_key
  std::deque<cl::Buffer> spare_buffers;                                      // the oldest first
  std::vector<std::pair<std::size_t, std::shared_ptr<void>>> pinned_blocks;  // with their bytes
};

struct Device::Handles {
  cl::Device device;
  cl::Context context;
  cl::CommandQueue queue;
  std::shared_ptr<SharedByQueues> shared = std::make_shared<SharedByQueues>();
  bool timing = false;
  std::vector<std::pair<std::string, cl::Event>> timed_launches;
};

/// In the order of list_devices().
std::vector<cl::Device> opencl_devices();

[[noreturn]] void throw_device_error(const cl::Error& error, std::string_view doing);

/// Runs `action` and turns an OpenCL failure into a DeviceError.
template <class Action>
auto guarded(std::string_view doing, Action action) {
  try {
    return action();
  } catch (const cl::Error& error) {
    throw_device_error(error, doing);
  }
}

}  // namespace clatter
