#include "output_file.hpp"

#include <malecon/os/os.hpp>

#include <utility>

#include "refusal.hpp"

namespace malecon {
namespace {

[[noreturn]] void refuse_to_write(const std::filesystem::path& path, int error) {
    refuse_file(path, "cannot be written: " + std::generic_category().message(error),
                "Choose another place for it");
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
    const bool is_direct = os::is_a_stream(path_);
    // Its name is always the same, so a draft that a crash left is taken over by the next attempt.
    const std::filesystem::path draft = target_.string() + ".malecon-part";
    file_.reset(os::open_to_append(is_direct ? path_ : draft));
    if (!file_) refuse_to_write(path_, errno);
    std::setvbuf(file_.get(), nullptr, _IONBF, 0);
    if (is_direct) return;

    if (!os::try_lock(file_.get()))
        refuse_file(path_, "is already being written", "Wait for that, or choose another name");
    if (!os::truncate(file_.get())) refuse_to_write(path_, errno);
    os::copy_permissions(target_, file_.get());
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
    if (!os::sync(file_.get()) || std::rename(draft_.c_str(), target_.c_str()) != 0)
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
    if (!os::may_write(path) && errno != ENOENT) refuse_to_write(path, errno);
    if (os::is_a_stream(path)) return;
    const std::filesystem::path folder = past_links(path).parent_path() / ".";
    if (!os::may_write(folder)) refuse_to_write(path, errno);
}

}  // namespace malecon
