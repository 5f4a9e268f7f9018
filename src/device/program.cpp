#include "device/program.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "device/opencl.hpp"
#include "device/program_cache.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"

namespace clatter {

namespace {

/// PoCL keeps a cache of its own, and asking it for a binary compiles every kernel a second time,
/// for work-groups of any size. Oclgrind builds as fast as it loads.
bool worth_caching(const DeviceInfo& device) {
  return !is_pocl(device) && device.platform != "Oclgrind";
}

std::optional<cl::Program> from_binary(const Device::Handles& handles, const std::string& binary,
                                       const std::string& options) {
  try {
    cl::Program program(handles.context, {handles.device}, {{binary.begin(), binary.end()}});
    program.build(options.c_str());
    return program;
  } catch (const cl::Error&) {
    return std::nullopt;
  }
}

cl::Program from_source(const Device& device, const std::string& text, const std::string& options) {
  cl::Program program(device.handles().context, text);
  try {
    program.build(options.c_str());
  } catch (const cl::Error&) {
    throw DeviceError(fmt::format(
        "the kernels did not build for {}; try another device or a newer driver. Options: {}\n{}",
        device.info().name, options,
        program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.handles().device)));
  }
  return program;
}

SharedByQueues::Built build(const Device& device, const std::string& key, const std::string& text,
                            const std::string& options) {
  const bool caching = worth_caching(device.info());
  if (const auto cached = caching ? load_program(key) : std::nullopt) {
    const std::optional<cl::Program> loaded =
        from_binary(device.handles(), cached->binary, options);
    if (loaded) return {*loaded, cached->log};
  }
  const cl::Program program = from_source(device, text, options);
  const std::string log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.handles().device);
  if (caching) {
    const auto binary = program.getInfo<CL_PROGRAM_BINARIES>().at(0);
    store_program(key, {{binary.begin(), binary.end()}, log});
  }
  return {program, log};
}

std::string options_for(const DeviceInfo& device, const ProgramSource& source) {
  std::string options = source.options() + " -w";
  if (device.nvidia) options += " -cl-nv-verbose";
  if (!device.atomics_64) options += " -DWITHOUT_64_BIT_ATOMICS";
  // Oclgrind lacks some of the intrinsics that LLVM's optimiser and inliner bring in.
  if (device.platform == "Oclgrind") options += " -cl-opt-disable -Dalways_inline=noinline";
  if (const char* extra = std::getenv("CLATTER_BUILD_OPTIONS")) options += std::string(" ") + extra;
  return options;
}

}  // namespace

std::string program_key(const DeviceInfo& device, const ProgramSource& source) {
  Hash hash;
  hash.add(device.name).add(device.platform).add(device.driver);
  return hash.add(options_for(device, source)).add(source.text()).hex();
}

Program::Program(const Device& device, const ProgramSource& source) : device_(&device) {
  const std::string key = program_key(device.info(), source);
  guarded("building the kernels", [&] {
    // Whichever thread asks first builds it, and none holds the lock meanwhile.
    SharedByQueues& shared = *device.handles().shared;
    std::promise<SharedByQueues::Built> own;
    std::unique_lock lock(shared.mutex);
    const auto [entry, is_new] = shared.programs.try_emplace(key, own.get_future());
    const std::shared_future<SharedByQueues::Built> future = entry->second;
    lock.unlock();
    try {
      if (is_new)
        own.set_value(build(device, key, source.text(), options_for(device.info(), source)));
    } catch (...) {
      own.set_exception(std::current_exception());
    }
    SharedByQueues::Built built = future.get();
    log_ = std::move(built.log);
    handle_.reset(std::exchange(built.program(), nullptr),
                  [](void* handle) { clReleaseProgram(static_cast<cl_program>(handle)); });
  });
}

UntypedKernel::UntypedKernel(const Program& program, std::string name)
    : device_(program.device_), name_(std::move(name)) {
  guarded("loading the kernel " + name_, [&] {
    cl::Kernel kernel(cl::Program(static_cast<cl_program>(program.handle_.get()), true),
                      name_.c_str());
    handle_.reset(std::exchange(kernel(), nullptr),
                  [](void* handle) { clReleaseKernel(static_cast<cl_kernel>(handle)); });
  });
}

KernelResources UntypedKernel::resources() const {
  return guarded("describing a kernel", [&] {
    const cl::Kernel kernel(static_cast<cl_kernel>(handle_.get()), true);
    const cl::Device& device = device_->handles().device;
    return KernelResources{
        kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device),
        kernel.getWorkGroupInfo<CL_KERNEL_PRIVATE_MEM_SIZE>(device),
        kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device),
        kernel.getWorkGroupInfo<CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE>(device)};
  });
}

void UntypedKernel::run_on_zeros(const std::vector<std::size_t>& argument_bytes,
                                 std::size_t group_size) {
  constexpr std::size_t room = 1 << 21;  // for the particles of the largest group
  std::vector<DeviceMemory> buffers;
  for (unsigned index = 0; index < argument_bytes.size(); ++index) {
    if (const std::vector<char> zeros(argument_bytes[index]); !zeros.empty()) {
      bind_bytes(index, zeros.size(), zeros.data());
    } else {
      buffers.emplace_back(*device_, room).zero();
      bind(index, buffers.back());
    }
  }
  enqueue({1, group_size});
  device_->finish();
}

void UntypedKernel::bind_bytes(unsigned index, std::size_t bytes, const void* value) {
  const cl_int code = clSetKernelArg(static_cast<cl_kernel>(handle_.get()), index, bytes, value);
  if (code != CL_SUCCESS) {
    throw_device_error(cl::Error(code, "clSetKernelArg"),
                       fmt::format("binding argument {} of {}", index, name_));
  }
}

void UntypedKernel::enqueue(Launch launch) {
  if (launch.groups == 0) return;
  guarded("starting a kernel", [&] {
    Device::Handles& handles = device_->handles();
    cl::Event event;
    handles.queue.enqueueNDRangeKernel(cl::Kernel(static_cast<cl_kernel>(handle_.get()), true),
                                       cl::NullRange, launch.groups * launch.group_size,
                                       launch.group_size, nullptr,
                                       handles.timing ? &event : nullptr);
    if (handles.timing) handles.timed_launches.emplace_back(name_, event);
  });
}

}  // namespace clatter
