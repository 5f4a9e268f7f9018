#include "device/device_info.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <tuple>

#include <mutex>
#include "device/opencl.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {

namespace {

// OpenCL 3.0 queries, which the 1.2 bindings do not name.
constexpr cl_device_info max_subgroups_query = 0x105C;
constexpr cl_device_info group_functions_query = 0x1068;

// From cl_nv_device_attribute_query.
constexpr cl_device_info capability_major_query = 0x4000;
constexpr cl_device_info capability_minor_query = 0x4001;

/// Zero where the device does not know the query.
cl_uint newer_query(const cl::Device& device, cl_device_info query) {
  cl_uint value = 0;
  return clGetDeviceInfo(device(), query, sizeof value, &value, nullptr) == CL_SUCCESS ? value : 0;
}

std::string without_padding(std::string text) {
  text.erase(text.find_last_not_of(std::string_view(" \0", 2)) + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

/// What OpenCL lets a device lack, and the kernels need.
std::string obstacle_of(const cl::Device& device, const std::string& extensions) {
  const std::string language = device.getInfo<CL_DEVICE_OPENCL_C_VERSION>();
  const bool full = device.getInfo<CL_DEVICE_PROFILE>().starts_with("FULL_PROFILE");
  if (!device.getInfo<CL_DEVICE_AVAILABLE>()) return "it is not available";
  if (!device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>()) return "it has no compiler";
  if (!device.getInfo<CL_DEVICE_ENDIAN_LITTLE>()) return "it is big-endian";
  if (language.starts_with("OpenCL C 1.0") || language.starts_with("OpenCL C 1.1")) {
    return "it lacks OpenCL C 1.2";
  }
  return full || extensions.find("cles_khr_int64") != std::string::npos
             ? ""
             : "it lacks 64-bit integers";
}

DeviceInfo describe(const cl::Device& device, std::size_t index) {
  const std::string extensions = device.getInfo<CL_DEVICE_EXTENSIONS>();
  const auto has = [&](const char* name) { return extensions.find(name) != std::string::npos; };
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  const bool simulator = (type & CL_DEVICE_TYPE_GPU) != 0 && (type & CL_DEVICE_TYPE_CPU) != 0;
  const bool version_3 = device.getInfo<CL_DEVICE_VERSION>().starts_with("OpenCL 3");
  const bool language_2 = device.getInfo<CL_DEVICE_OPENCL_C_VERSION>().starts_with("OpenCL C 2");
  const bool nvidia = has("cl_nv_compiler_options");
  // In OpenCL 3 they are an optional feature, which the query alone announces.
  const bool khronos_subgroups = version_3 ? newer_query(device, max_subgroups_query) > 0
                                           : language_2 && has("cl_khr_subgroups");
  return {
      .index = index,
      .name = without_padding(device.getInfo<CL_DEVICE_NAME>()),
      .platform = without_padding(
          cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>()),
      .driver = without_padding(device.getInfo<CL_DRIVER_VERSION>()),
      .kind = simulator                          ? DeviceKind::other
              : (type & CL_DEVICE_TYPE_GPU) != 0 ? DeviceKind::gpu
              : (type & CL_DEVICE_TYPE_CPU) != 0 ? DeviceKind::cpu
                                                 : DeviceKind::other,
      .compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
      .max_work_group_size = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
      .preferred_float_width = device.getInfo<CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT>(),
      .preferred_double_width = device.getInfo<CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE>(),
      .native_float_width = device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>(),
      .global_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
      .max_buffer_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
      .local_bytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
      .doubles = has("cl_khr_fp64"),
      .atomics_64 = has("cl_khr_int64_base_atomics"),
      .correctly_rounded =
          (device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0,
      .subgroups = nvidia || khronos_subgroups,
      .group_functions = version_3 ? newer_query(device, group_functions_query) != 0 : language_2,
      .nvidia = nvidia,
      .compute_capability = nvidia ? 10 * newer_query(device, capability_major_query) +
                                         newer_query(device, capability_minor_query)
                                   : 0,
      .obstacle = obstacle_of(device, extensions),
      .newest_language = version_3    ? "CL3.0"
                         : language_2 ? "CL2.0"
                                      : "CL1.2"};
}

bool matches(const DeviceInfo& device, const std::string& choice, std::size_t device_count) {
  if (choice.empty() || choice == "auto") return true;
  if (choice == "gpu") return device.kind == DeviceKind::gpu;
  if (choice == "cpu") return device.kind == DeviceKind::cpu;
  // A long number, such as 4090, is part of a name.
  if (choice.size() <= std::max<std::size_t>(2, std::to_string(device_count).size()) &&
      choice.find_first_not_of("0123456789") == std::string::npos) {
    return std::stoul(choice) == device.index;
  }
  return lowercase(device.name + " " + device.platform).find(choice) != std::string::npos;
}

}  // namespace

std::vector<cl::Device> opencl_devices() {
  std::vector<cl::Platform> platforms;
  std::vector<cl::Device> all;
  cl_uint platform_count = 0;
  if (clGetPlatformIDs(0, nullptr, &platform_count) != CL_SUCCESS || platform_count == 0) return {};
  cl::Platform::get(&platforms);
  for (const cl::Platform& platform : platforms) {
    cl_uint count = 0;  // one broken or empty platform must not hide the others
    if (clGetDeviceIDs(platform(), CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) continue;
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    all.insert(all.end(), devices.begin(), devices.end());
  }
  return all;
}

std::vector<DeviceInfo> list_devices() {
  // PoCL shows no device to a second thread while it starts.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  return guarded("listing the devices", [] {
    std::vector<DeviceInfo> all;
    for (const cl::Device& device : opencl_devices()) all.push_back(describe(device, all.size()));
    return all;
  });
}

std::vector<DeviceInfo> matching_devices(const std::string& choice) {
  const std::vector<DeviceInfo> all = list_devices();
  const std::string advice = missing_driver_advice(all);
  if (all.empty()) {
    throw DeviceError(
        "no OpenCL platform has a device; install your GPU's driver, or to run on the CPU:\n"
        "  sudo apt install pocl-opencl-icd" +
        (advice.empty() ? "" : "\n" + advice));
  }
  std::vector<DeviceInfo> found;
  std::ranges::copy_if(all, std::back_inserter(found), [&](const DeviceInfo& device) {
    return matches(device, lowercase(choice), all.size());
  });
  if (found.empty()) {
    std::string message = fmt::format("no device matches \"{}\"; choose one of these:", choice);
    for (const DeviceInfo& device : all) {
      message += fmt::format("\n  {}: {}", device.index, device.name);
    }
    throw InputError(advice.empty() ? message : message + "\n" + advice);
  }
  const DeviceInfo first = found.front();
  std::erase_if(found, [](const DeviceInfo& device) { return !device.obstacle.empty(); });
  if (found.empty()) {
    throw DeviceError(fmt::format("{} cannot run clatter: {}; `clatter devices` lists the others",
                                  first.name, first.obstacle));
  }
  std::ranges::stable_sort(found, {}, [](const DeviceInfo& device) {
    // Intel counts a built-in GPU's small execution units as compute units.
    const bool integrated = device.name.find("Graphics") != std::string::npos;
    // Where two runtimes offer one processor, the more complete is the better.
    return std::tuple(device.kind, integrated, !device.atomics_64, !device.correctly_rounded,
                      -static_cast<std::int64_t>(device.compute_units));
  });
  return found;
}

std::string device_choice(const std::string& flag, const std::string& from_deck) {
  if (!flag.empty()) return flag;
  const char* from_environment = std::getenv("CLATTER_DEVICE");
  return from_environment && *from_environment ? from_environment : from_deck;
}

std::string missing_driver_advice(const std::vector<DeviceInfo>& devices) {
  std::error_code ignored;
  if (!std::filesystem::exists("/dev/nvidiactl", ignored) ||
      std::ranges::any_of(devices, &DeviceInfo::nvidia)) {
    return {};
  }
  if (std::getenv("OMPI_COMM_WORLD_SIZE") && std::getenv("OCL_ICD_FILENAMES")) {
    return "An NVIDIA driver is present, but OpenCL does not list it. mpirun can cut "
           "OCL_ICD_FILENAMES short:\n  export HWLOC_COMPONENTS=-opencl";
  }
  return "An NVIDIA driver is present, but OpenCL does not list it. Containers often lack its ICD "
         "file:\n  mkdir -p DIR; echo libnvidia-opencl.so.1 > DIR/nvidia.icd; "
         "export OCL_ICD_VENDORS=DIR";
}

}  // namespace clatter
