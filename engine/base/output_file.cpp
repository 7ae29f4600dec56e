#include "output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <memory>

#include "refusal.hpp"

namespace malecon {
namespace {

[[noreturn]] void refuse_to_write(const std::filesystem::path& path, int error) {
    refuse_file(path, "cannot be written: " + std::generic_category().message(error),
                "Choose another place for it");
}

}  // namespace

OutputFile::OutputFile(std::filesystem::path path)
    : path_(std::move(path)), stream_(path_, std::ios::binary) {
    check();
}

void OutputFile::write(std::string_view bytes) {
    stream_ << bytes;
    check();
}

void OutputFile::flush() {
    stream_.flush();
    check();
}

void OutputFile::check() const {
    if (!stream_) refuse_to_write(path_, errno);
}

void replace_file(const std::filesystem::path& path, std::string_view bytes) {
    const std::string draft = fmt::format("{}.{}.part", path.string(), getpid());
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(draft.c_str(), "wb"),
                                                               std::fclose);
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0 ||
        std::rename(draft.c_str(), path.c_str()) != 0) {
        const int error = errno;
        std::remove(draft.c_str());
        refuse_to_write(path, error);
    }
}

void check_is_writable(const std::filesystem::path& path) {
    if (std::filesystem::is_directory(path)) refuse_to_write(path, EISDIR);
    if (access(std::filesystem::absolute(path).parent_path().c_str(), W_OK) != 0)
        refuse_to_write(path, errno);
}

}  // namespace malecon
