#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <random>

#include "support/errors.hpp"

namespace clatter {

namespace fs = std::filesystem;

SystemError write_error(const fs::path& path, int code) {
  const char* cure = code == ENOSPC || code == EDQUOT ? "free some space or choose another place"
                     : code == ENOENT                 ? "create its folder or choose another place"
                                                      : "choose another name or place";
  return SystemError(
      fmt::format("cannot write {}: {}; {}", path.string(), std::strerror(code), cure));
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  std::error_code no_size;
  if (fs::is_directory(path, no_size)) {
    throw InputError(fmt::format("{} is a folder; name a file", path.string()));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw InputError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
  }
  const auto require_within_limit = [&](std::size_t size) {
    if (size <= max_bytes) return;
    throw InputError(fmt::format("{} is larger than the limit of {} bytes for such a file",
                                 path.string(), max_bytes));
  };
  std::string contents;
  if (const std::size_t size = fs::file_size(path, no_size); !no_size) {  // a pipe has none
    require_within_limit(size);
    contents.reserve(size);
  }
  std::array<char, 1 << 16> block{};
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    contents.append(block.data(), file.gcount());
    require_within_limit(contents.size());
  }
  if (file.bad()) {
    throw SystemError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
  }
  return contents;
}

PendingFile::PendingFile(const fs::path& destination) : destination_(destination) {
  std::error_code ignored;
  // Replace what a link points to, not the link.
  if (fs::path target = fs::canonical(destination, ignored); !target.empty()) {
    if (!fs::is_regular_file(target)) {
      throw SystemError(fmt::format("cannot write {}: it is not a plain file; choose another name",
                                    destination.string()));
    }
    destination_ = std::move(target);
  }
  temporary_ = fmt::format("{}.{:08x}.part", destination_.string(), std::random_device{}());
  const int descriptor = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) throw write_error(destination, errno);
  close(descriptor);
}

PendingFile::~PendingFile() {
  std::error_code ignored;
  fs::remove(temporary_, ignored);
}

void PendingFile::commit() {
  const int descriptor = open(temporary_.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) throw write_error(destination_, errno);
  const int flush_error = fsync(descriptor) == 0 ? 0 : errno;
  close(descriptor);
  if (flush_error != 0 && flush_error != EINVAL) throw write_error(destination_, flush_error);
  if (rename(temporary_.c_str(), destination_.c_str()) != 0) throw write_error(destination_, errno);
}

OutputClaim::OutputClaim(const fs::path& destination) {
  require_writable(destination);
  lock_ = fs::weakly_canonical(fs::absolute(destination)).concat(".lock");
  // An owner that ends removes its file, and a lock on a removed file keeps nobody out.
  for (struct stat held{}; held.st_nlink == 0;) {
    if (descriptor_ >= 0) close(descriptor_);
    descriptor_ = open(lock_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) throw write_error(lock_, errno);
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      close(descriptor_);
      throw InputError(fmt::format(
          "another run is writing {}; wait for it to end, or choose another name with -o",
          destination.string()));
    }
    if (fstat(descriptor_, &held) != 0) break;
  }
}

OutputClaim::~OutputClaim() {
  unlink(lock_.c_str());
  close(descriptor_);
}

void remove_unfinished(const fs::path& destination) {
  std::error_code ignored;
  const fs::path target = fs::weakly_canonical(fs::absolute(destination), ignored);
  const std::string prefix = target.filename().string() + ".";
  for (const auto& file : fs::directory_iterator(target.parent_path(), ignored)) {
    const std::string name = file.path().filename().string();
    const std::size_t tag_end = prefix.size() + 8;
    if (name.starts_with(prefix) &&
        name.find_first_not_of("0123456789abcdef", prefix.size()) == tag_end &&
        name.substr(tag_end) == ".part") {
      fs::remove(file, ignored);
    }
  }
}

void write_file(const fs::path& path, std::string_view contents) {
  PendingFile pending(path);
  std::ofstream file(pending.path(), std::ios::binary);
  file << contents;
  file.close();
  if (!file) throw write_error(path, errno);
  pending.commit();
}

void require_writable(const fs::path& path) { const PendingFile trial(path); }

fs::path cache_folder() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache && *cache) {
    return fs::path(cache) / "clatter";
  }
  const char* home = std::getenv("HOME");
  return home && *home ? fs::path(home) / ".cache" / "clatter" : fs::path();
}

}  // namespace clatter
