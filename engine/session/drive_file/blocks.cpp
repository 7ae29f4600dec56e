#include "blocks.hpp"

#include <fmt/format.h>

#include "base/bytes.hpp"
#include "base/refusal.hpp"

namespace malecon {
namespace {

constexpr std::string_view drive_mark = "MALDRIVE";

/// Fewer where the file ends.
std::string next_bytes(std::istream& file, std::size_t count) {
    std::string bytes(count, '\0');
    bytes.resize(file.read(bytes.data(), static_cast<std::streamsize>(count)).gcount());
    return bytes;
}

}  // namespace

bool is_a_drive_file(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    return next_bytes(file, drive_mark.size()) == drive_mark;
}

std::string drive_file_start(std::uint32_t format) {
    Writer out{std::string(drive_mark)};
    out(format);
    return std::move(out.bytes);
}

std::string as_block(std::string_view content) {
    const std::string frame = compressed(content);
    Writer out;
    out.count(frame.size());
    out(checksum_of(frame));
    return out.bytes + frame;
}

BlockFile::BlockFile(const std::filesystem::path& path, std::uint32_t newest_format)
    : file_(path, std::ios::binary) {
    std::error_code error(file_ ? 0 : errno, std::generic_category());
    if (!error) bytes_ = std::filesystem::file_size(path, error);
    if (error)
        refuse_file(path, "cannot be opened: " + error.message(), "Give the path of a .drive file");
    if (next_bytes(file_, drive_mark.size()) != drive_mark)
        refuse_file(path, "is not a recorded drive", "Make one with --record");
    try {
        format_ = Reader(next_bytes(file_, sizeof format_)).next<std::uint32_t>();
        if (format_ > newest_format)
            refuse_file(path,
                        fmt::format("is of format {}, which is newer than this program's {}",
                                    format_, newest_format),
                        "Update Malecón");
        for (std::streampos start = file_.tellg(); !next_block().empty(); start = file_.tellg())
            starts_.push_back(start);
    } catch (const BadBytes&) {
        file_.clear();  // the blocks end here
    }
}

std::string BlockFile::content_of(std::size_t block) const {
    if (block >= size()) throw BadBytes("a block is missing or fails its checksum");
    const std::scoped_lock lock(*mutex_);
    file_.clear();
    file_.seekg(starts_[block]);
    return decompressed(next_block());
}

std::string BlockFile::next_block() const {
    const std::string head = next_bytes(file_, sizeof(std::uint32_t) + sizeof(std::uint64_t));
    Reader in(head);
    const auto size = in.next<std::uint32_t>();
    if (size > bytes_) throw BadBytes("a block is longer than its file");
    std::string frame = next_bytes(file_, size);
    if (frame.size() < size || checksum_of(frame) != in.next<std::uint64_t>())
        throw BadBytes("a block fails its checksum");
    return frame;
}

}  // namespace malecon
