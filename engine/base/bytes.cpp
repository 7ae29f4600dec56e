#include "bytes.hpp"

#include <xxhash.h>
#include <zstd.h>

namespace malecon {

std::string compressed(std::string_view bytes) {
    constexpr int level = 9;
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    frame.resize(ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), level));
    frame.shrink_to_fit();
    return frame;
}

std::string decompressed(std::string_view frame) {
    constexpr std::uint64_t largest = std::uint64_t{1} << 31;  // below the codes for a bad frame
    const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size > largest) throw BadBytes("a compressed part has no sensible size");
    std::string bytes(size, '\0');
    if (ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) != size)
        throw BadBytes("a compressed part does not unpack");
    return bytes;
}

std::uint64_t checksum_of(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace malecon
