// All that is asked of the operating system beyond standard C++. posix.cpp is the one file that a
// port would replace.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace malecon::os {

// Memory.

/// Asks for fresh memory to be backed with large pages, if there are any. They are several times
/// quicker to fill, and to reach at random.
void prefer_large_pages(void* start, std::size_t bytes);
/// Gives back what has been freed.
void trim_heap();
double resident_megabytes();
double peak_megabytes();

// This program.

std::filesystem::path own_program();
std::string processor_name();
bool errors_go_to_a_terminal();
/// So that a closed pipe or a limit on files makes a write fail, and does not end the program.
void survive_failed_writes();
/// Has `before` called before any fork, and `after` in both processes.
void around_forks(void (*before)(), void (*after)());
/// Null if the library cannot be loaded, or lacks it.
void* symbol_in(const char* library, const char* name);

// Files. Where these fail, they set errno.

/// Whether it cannot be replaced: a pipe, a device, or the name of a file that is already open.
bool is_a_stream(const std::filesystem::path& path);
bool may_write(const std::filesystem::path& path);
/// A descriptor, or a negative number.
int open_to_read(const std::filesystem::path& path);
/// Programs that this one starts do not inherit it.
std::FILE* open_to_append(const std::filesystem::path& path);
/// False only if another has locked it.
bool try_lock(std::FILE* file);
bool truncate(std::FILE* file);
/// Does nothing if there is no such `model`.
void copy_permissions(const std::filesystem::path& model, std::FILE* file);
/// Waits until it is on the disk.
bool sync(std::FILE* file);
/// A new one that only its user can open, whose name is `stem` and a few letters more.
std::optional<std::filesystem::path> make_folder(const std::filesystem::path& stem);

class UdpSender {
public:
    /// Throws std::runtime_error, which gives the cause.
    UdpSender(const std::string& host, const std::string& port);
    UdpSender(const UdpSender&) = delete;
    UdpSender& operator=(const UdpSender&) = delete;
    ~UdpSender();

    /// It never waits: what cannot be sent at once is dropped.
    void send(std::string_view datagram) const;

private:
    std::vector<std::byte> address_;
    int socket_ = -1;
};

/// Another program, which is waited for when this goes.
class Process {
public:
    /// What is left empty is as in this program.
    struct Setting {
        bool is_fed = false;  // through `input`
        std::filesystem::path folder{};
        std::filesystem::path output{};
        std::filesystem::path errors{};
    };
    struct End {
        bool has_failed = true;
        double cpu_seconds = 0;  // on all cores
    };

    /// The first word is the program, which is looked for on the PATH. Throws std::system_error.
    Process(std::vector<std::string> words, const Setting& setting);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() { wait(); }

    std::FILE* input() { return input_.get(); }
    /// Ends its input first.
    End wait();

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> input_{nullptr, std::fclose};
    int id_ = 0;
};

}  // namespace malecon::os
