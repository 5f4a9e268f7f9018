#include "io/dicom/pixels.hpp"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "io/images/image.hpp"
#include "model/limits.hpp"

#ifdef CLATTER_DICOM
#include <gdcmPixmapReader.h>
#include <span>
#include "io/dicom/encoding.hpp"
#include "io/dicom/tags.hpp"
#endif

namespace clatter::dicom {
namespace {

#ifdef CLATTER_DICOM
bool decompress_here(const std::string& file, std::span<char> into) noexcept {
  gdcm::PixmapReader reader;
  reader.SetFileName(file.c_str());
  return reader.Read() && reader.GetPixmap().GetBufferLength() == into.size() &&
         reader.GetPixmap().GetBuffer(into.data());
}

/// In a child process, since GDCM and its codecs abort on damaged data.
std::string decompressed(const Dataset& image, std::size_t size) {
  void* const mapped =
      mmap(nullptr, size + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const std::shared_ptr<char> shared(static_cast<char*>(mapped),
                                     [&](char* own) { munmap(own, size + 1); });
  char& succeeded = shared.get()[size];
  const pid_t child = fork();
  if (child < 0) throw SystemError("cannot start a process to decompress " + image.file);
  if (child == 0) {
    constexpr unsigned most_seconds = 120;
    for (const int fatal : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGALRM})
      std::signal(fatal, [](int) { _exit(1); });
    close(STDERR_FILENO);
    alarm(most_seconds);
    succeeded = decompress_here(image.file, {shared.get(), size}) ? 1 : 0;
    _exit(0);
  }
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) continue;
  if (succeeded == 0)
    image.fail("its pixels cannot be decompressed; copy it again, or export it uncompressed");
  return {shared.get(), size};
}
#else
std::string decompressed(const Dataset& image, std::size_t /*size*/) {
  image.fail(
      "its pixels are compressed, and this clatter was built without GDCM; export it uncompressed, "
      "or install GDCM (apt install libgdcm-dev) and build again");
}
#endif

}  // namespace

Pixels read_pixels(const std::filesystem::path& path) {
  Dataset image = decode(path);
  const auto found = image.elements.find(tag::pixel_data.number);
  if (found == image.elements.end()) image.fail("its pixels are missing; copy or export it again");
  const std::array counts{image.number(tag::columns), image.number(tag::rows),
                          image.has(tag::frames) ? image.whole(tag::frames) : 1.0};
  const int allocated = image.whole(tag::bits_allocated);
  const int stored = image.has(tag::bits_stored) ? image.whole(tag::bits_stored) : allocated;
  if (image.number(tag::samples_per_pixel, 1) != 1 ||
      (allocated != 8 && allocated != 16 && allocated != 32) || stored < 1 || stored > allocated ||
      image.number(tag::high_bit, stored - 1) != stored - 1 || std::ranges::min(counts) < 1 ||
      counts[0] * counts[1] * counts[2] > max_voxels)
    image.fail("its pixels are not a grid of single whole numbers");

  Pixels pixels;
  std::ranges::copy(counts, pixels.counts.begin());
  const std::size_t count = pixels.counts[0] * pixels.counts[1] * pixels.counts[2];
  const std::size_t size = allocated / 8;
  const std::string bytes = found->second.items.empty() ? std::move(found->second.bytes)
                                                        : decompressed(image, count * size);
  if (bytes.size() < count * size || bytes.size() > count * size + 1)
    image.fail(
        "its pixels are not as many as its Rows, Columns and NumberOfFrames say; copy or export it "
        "again");
  const std::uint64_t mask = (std::uint64_t{1} << stored) - 1;
  const std::uint64_t sign = image.number(tag::pixel_representation) == 1 ? mask / 2 + 1 : 0;
  pixels.values.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t bits = load_bytes(&bytes[i * size], size) & mask;
    pixels.values[i] = static_cast<double>(static_cast<std::int64_t>((bits ^ sign) - sign));
  }
  return pixels;
}

}  // namespace clatter::dicom
