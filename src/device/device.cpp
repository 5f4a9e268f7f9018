#include "device/device.hpp"

#include <fmt/format.h>

#include "device/opencl.hpp"
#include "support/errors.hpp"

namespace clatter {

void throw_device_error(const cl::Error& error, std::string_view doing) {
  const char* advice = "`clatter devices` lists the other devices";
  switch (error.err()) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
    case CL_INVALID_BUFFER_SIZE:
      advice = "out of memory; use fewer voxels or tally bins, or close other programs";
      break;
    case CL_INVALID_WORK_GROUP_SIZE:
      advice = "the work-group is too large for this kernel; lower engine.work_group_size";
      break;
    case CL_OUT_OF_RESOURCES:
    case CL_DEVICE_NOT_AVAILABLE:
    case CL_INVALID_COMMAND_QUEUE:
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
      advice = "the device was lost or ran out of resources; check its driver and run again";
      break;
    default:
      break;
  }
  throw DeviceError(fmt::format("the device failed while {} ({} gave {}): {}", doing, error.what(),
                                error.err(), advice));
}

Device::Device(const DeviceInfo& info) : info_(info), handles_(std::make_unique<Handles>()) {
  const auto start = [made = handles_.get(), index = info.index] {
    guarded("starting", [&] {
      made->device = opencl_devices().at(index);
      made->context = cl::Context(made->device);
      made->queue = cl::CommandQueue(made->context, made->device);
    });
  };
  if (info.kind == DeviceKind::gpu) {
    started_ = std::async(std::launch::async, start);
  } else {
    start();
  }
}

Device::Device(const std::string& choice) : Device(matching_devices(choice).front()) {}

Device::Device(DeviceInfo info, const Handles& sibling)
    : info_(std::move(info)),
      handles_(new Handles{sibling.device, sibling.context,
                           cl::CommandQueue(sibling.context, sibling.device), sibling.shared}) {}

std::unique_ptr<Device> Device::fork() const {
  return guarded("adding a queue",
                 [&] { return std::unique_ptr<Device>(new Device(info_, handles())); });
}

// A runtime may still be compiling a queued kernel, and would crash if the process ended now.
Device::~Device() {
  if (started_.valid()) started_.wait();
  if (handles_->queue()) clFinish(handles_->queue());
}

void Device::finish() const {
  guarded("running a kernel", [&] { handles().queue.finish(); });
}

void Device::start_timing() {
  if (handles_->timing) return;
  finish();
  guarded("starting its clock", [&] {
    handles_->queue =
        cl::CommandQueue(handles_->context, handles_->device, CL_QUEUE_PROFILING_ENABLE);
  });
  handles_->timing = true;
}

void Device::stop_timing() {
  if (!handles_->timing) return;
  finish();
  guarded("stopping its clock",
          [&] { handles_->queue = cl::CommandQueue(handles_->context, handles_->device); });
  handles_->timing = false;
}

std::map<std::string, double> Device::take_kernel_seconds() {
  finish();
  return guarded("reading its clock", [&] {
    std::map<std::string, double> seconds;
    for (const auto& [name, event] : std::exchange(handles_->timed_launches, {})) {
      seconds[name] +=
          1e-9 * static_cast<double>(event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                     event.getProfilingInfo<CL_PROFILING_COMMAND_START>());
    }
    return seconds;
  });
}

}  // namespace clatter
