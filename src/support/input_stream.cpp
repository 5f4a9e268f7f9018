#include "support/input_stream.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

constexpr std::size_t stream_block = std::size_t{1} << 18;
constexpr int gzip_mark = 0x1F;

std::string cut_short(double needed) {
  return fmt::format(
      "its header calls for at least {:.0f} bytes of data, more than it holds; the file is cut "
      "short, or the sizes or the type in its header are wrong",
      needed);
}

}  // namespace

InputStream::InputStream(const std::filesystem::path& path, Packing packing, std::uint64_t offset)
    : name_(path.string()) {
  std::error_code failed;
  const std::uint64_t size = std::filesystem::file_size(path, failed);  // refuses pipes too
  if (failed) fail(fmt::format("cannot read it: {}; name a plain file", failed.message()));
  if (size > max_data_bytes) fail("it is past the limit of 64 GiB; crop it");
  file_.open(path, std::ios::binary);
  if (!file_) fail(fmt::format("cannot read it: {}", std::strerror(errno)));
  stored_bytes_ = size - std::min(offset, size);
  file_.seekg(static_cast<std::streamoff>(size - stored_bytes_));
  if (packing == Packing::plain) return;
  if (packing == Packing::gzip_if_marked && file_.peek() != gzip_mark) return;
  packed_.resize(stream_block);
  inflater_ = std::make_unique<z_stream>();
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  if (inflateInit2(inflater_.get(), packing == Packing::bare_deflate ? -MAX_WBITS : zlib_or_gzip) !=
      Z_OK)
    throw std::bad_alloc();
}

InputStream::~InputStream() {
  if (inflater_) inflateEnd(inflater_.get());
}

std::size_t InputStream::read(char* bytes, std::size_t count) {
  return inflater_ ? read_deflated(bytes, count) : read_stored(bytes, count);
}

void InputStream::require_room(double bytes) const {
  constexpr double best_deflate_ratio = 1032;
  if (bytes > stored_bytes_ * (inflater_ ? best_deflate_ratio : 1)) fail(cut_short(bytes));
}

std::vector<char> InputStream::read_rest(std::size_t count) {
  require_room(count);
  std::vector<char> bytes;
  bytes.reserve(count);  // takes memory only as it is filled
  while (bytes.size() < count) {
    const std::size_t step = std::min(stream_block, count - bytes.size());
    bytes.resize(bytes.size() + step);
    if (read(&bytes[bytes.size() - step], step) < step) fail(cut_short(count));
  }
  // Reading on also makes zlib check its sum. An editor may have added a line end.
  std::array<char, 3> beyond{};
  const std::string_view extra(beyond.data(), read(beyond.data(), beyond.size()));
  if (!extra.empty() && extra != "\n" && extra != "\r\n") {
    fail(fmt::format(
        "it holds more than the {} bytes of data that its header calls for; check the sizes and "
        "the type in the header",
        count));
  }
  return bytes;
}

void InputStream::fail(const std::string& message) const {
  throw InputError(fmt::format("{}: {}", name_, message));
}

std::size_t InputStream::read_stored(char* bytes, std::size_t count) {
  file_.read(bytes, static_cast<std::streamsize>(count));
  if (file_.bad())
    throw SystemError(fmt::format("cannot read {}: {}", name_, std::strerror(errno)));
  return file_.gcount();
}

std::size_t InputStream::read_deflated(char* bytes, std::size_t count) {
  z_stream& zlib = *inflater_;
  const auto has_input = [&] {
    if (zlib.avail_in > 0) return true;
    zlib.next_in = reinterpret_cast<Bytef*>(packed_.data());
    zlib.avail_in = read_stored(packed_.data(), packed_.size());
    return zlib.avail_in > 0;
  };
  zlib.next_out = reinterpret_cast<Bytef*>(bytes);
  zlib.avail_out = count;
  while (zlib.avail_out > 0 && !ended_) {
    has_input();
    const int status = inflate(&zlib, Z_NO_FLUSH);
    if (status == Z_STREAM_END) {
      // A gzip file may have several members, as parallel compressors write it.
      ended_ = !has_input() || *zlib.next_in != gzip_mark || inflateReset(&zlib) != Z_OK;
    } else if (status != Z_OK) {
      fail(fmt::format("its compressed data are {}; copy or write the file again",
                       status == Z_BUF_ERROR ? "cut short" : "damaged"));
    }
  }
  unpacked_bytes_ += count - zlib.avail_out;
  if (unpacked_bytes_ > max_data_bytes) fail("unpacked, it is past the limit of 64 GiB; crop it");
  return count - zlib.avail_out;
}

std::string format_extension(const std::filesystem::path& path) {
  const std::string last = lowercase(path.extension().string());
  return last == ".gz" ? lowercase(path.stem().extension().string()) : last;
}

}  // namespace clatter
