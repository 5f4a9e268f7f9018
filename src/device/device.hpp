// An OpenCL device with its context and one in-order queue.
#pragma once

#include <future>
#include <map>
#include <memory>
#include <string>

#include "device/device_info.hpp"

namespace clatter {

/// Every failure in this folder is a DeviceError with advice. The OpenCL headers stay behind
/// Handles, so that no other folder parses them.
class Device {
 public:
  explicit Device(const DeviceInfo& info);
  /// The best of matching_devices(choice).
  explicit Device(const std::string& choice = device_choice({}));
  ~Device();

  /// Another queue on the same context, for another thread. It shares buffers and programs.
  [[nodiscard]] std::unique_ptr<Device> fork() const;

  [[nodiscard]] const DeviceInfo& info() const { return info_; }
  void finish() const;

  /// From now on, the device's own clock times every kernel.
  void start_timing();
  void stop_timing();
  /// Waits, then gives the seconds by kernel name since the last call.
  std::map<std::string, double> take_kernel_seconds();

  struct Handles;
  /// Waits until the context has been made, which a GPU's driver does in the background.
  [[nodiscard]] Handles& handles() const {
    if (started_.valid()) started_.get();
    return *handles_;
  }

 private:
  Device(DeviceInfo info, const Handles& sibling);
  DeviceInfo info_;
  std::unique_ptr<Handles> handles_;
  std::shared_future<void> started_;
};

}  // namespace clatter
