#include "output_file.hpp"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <utility>

#include "refusal.hpp"

namespace malecon {
namespace {

[[noreturn]] void refuse_to_write(const std::filesystem::path& path, int error) {
    refuse_file(path, "cannot be written: " + std::generic_category().message(error),
                "Choose another place for it");
}

/// Whether it cannot be replaced. Names such as /dev/stdout stand for a file that is already open.
bool is_a_stream(const std::filesystem::path& path) {
    std::error_code unheeded;
    const std::filesystem::path folder = path.parent_path();
    return std::filesystem::is_other(path, unheeded) || folder == "/dev" || folder == "/dev/fd" ||
           folder == "/proc/self/fd";
}

std::filesystem::path past_links(std::filesystem::path path) {
    constexpr int most_links = 40;  // as Linux has it
    std::error_code unheeded;
    for (int i = 0; i < most_links && std::filesystem::is_symlink(path, unheeded); ++i)
        path = path.parent_path() / std::filesystem::read_symlink(path, unheeded);
    return path;
}

}  // namespace

OutputFile::OutputFile(std::filesystem::path path)
    : path_(std::move(path)), target_(past_links(path_)) {
    check_is_writable(path_);
    const bool is_direct = is_a_stream(path_);
    // Its name is always the same, so a draft that a crash left is taken over by the next attempt.
    const std::filesystem::path draft = target_.string() + ".malecon-part";
    file_.reset(std::fopen((is_direct ? path_ : draft).c_str(), "abe"));
    if (!file_) refuse_to_write(path_, errno);
    std::setvbuf(file_.get(), nullptr, _IONBF, 0);
    if (is_direct) return;

    const int descriptor = fileno(file_.get());
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        refuse_file(path_, "is already being written", "Wait for that, or choose another name");
    if (ftruncate(descriptor, 0) != 0) refuse_to_write(path_, errno);
    if (struct stat old{}; stat(target_.c_str(), &old) == 0) fchmod(descriptor, old.st_mode);
    draft_ = draft;
}

OutputFile::~OutputFile() {
    if (!draft_.empty()) std::remove(draft_.c_str());
}

void OutputFile::write(std::string_view piece) {
    constexpr std::size_t plenty = 1 << 20;
    pending_ += piece;
    if (pending_.size() > plenty) write_pending();
}

void OutputFile::publish() {
    write_pending();
    if (draft_.empty()) return;
    if (fsync(fileno(file_.get())) != 0 || std::rename(draft_.c_str(), target_.c_str()) != 0)
        refuse_to_write(path_, errno);
    draft_.clear();
}

void OutputFile::write_pending() {
    const std::string bytes = std::exchange(pending_, {});
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size())
        refuse_to_write(path_, errno);
}

void replace_file(const std::filesystem::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.publish();
}

void check_is_writable(const std::filesystem::path& path) {
    if (std::error_code unheeded; std::filesystem::is_directory(path, unheeded))
        refuse_to_write(path, EISDIR);
    if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) refuse_to_write(path, errno);
    if (is_a_stream(path)) return;
    const std::filesystem::path folder = past_links(path).parent_path() / ".";
    if (access(folder.c_str(), W_OK) != 0) refuse_to_write(path, errno);
}

}  // namespace malecon
