#include "output_file.hpp"

#include <fmt/core.h>
#include <malecon/engine/error.hpp>

namespace malecon {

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
    if (!stream_)
        throw InputError(fmt::format("{} cannot be written: {}. Choose another place for it.",
                                     path_.string(), std::generic_category().message(errno)));
}

}  // namespace malecon
