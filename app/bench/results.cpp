#include "results.hpp"

#include <fmt/format.h>
#include <malecon/os/os.hpp>

#include <fstream>
#include <thread>

#include "base/output_file.hpp"

namespace malecon {

Results::Results(std::filesystem::path folder, Theme theme)
    : folder_(std::move(folder)),
      theme_(theme),
      machine_(fmt::format("{}, {} cores; malecon " MALECON_VERSION ", " MALECON_BUILD,
                           os::processor_name(), std::thread::hardware_concurrency())) {
    std::error_code unheeded;  // writing reports any fault
    std::filesystem::create_directories(folder_, unheeded);
    write("machine.txt", machine_ + '\n');
}

void Results::add(const std::string& name, const Table& table) {
    write(name + ".csv", table.csv(machine_));
    tables_ += table.text();
}

Report Results::report() const {
    Report report;
    report.preface = tables_;
    report.add("machine", "Machine and build", machine_);
    report.add("files", "Files", files_);
    return report;
}

void Results::write(const std::string& name, std::string_view text) {
    replace_file(folder_ / name, text);
    files_.push_back((folder_ / name).string());
}

}  // namespace malecon
