// What every format of .drive file is made of: a mark, a number, and then compressed blocks that
// each have a checksum.
#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <mutex>
#include <vector>

namespace malecon {

/// By its first bytes.
bool is_a_drive_file(const std::filesystem::path& path);
/// The bytes with which a file of `format` begins.
std::string drive_file_start(std::uint32_t format);
/// The bytes of a block that holds `content`.
std::string as_block(std::string_view content);

/// Keeps the file open, and reads a block when it is asked for, from any thread.
class BlockFile {
public:
    /// Finds the blocks, up to any that is cut off or damaged. Throws InputError.
    BlockFile(const std::filesystem::path& path, std::uint32_t newest_format);

    std::uint32_t format() const { return format_; }
    std::size_t size() const { return starts_.size(); }
    /// Throws BadBytes.
    std::string content_of(std::size_t block) const;

private:
    /// Still compressed. Throws BadBytes.
    std::string next_block() const;

    std::uint32_t format_ = 0;
    std::uintmax_t bytes_ = 0;
    std::vector<std::streampos> starts_;
    mutable std::ifstream file_;
    std::unique_ptr<std::mutex> mutex_ = std::make_unique<std::mutex>();
};

}  // namespace malecon
