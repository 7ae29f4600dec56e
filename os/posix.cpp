#include <dlfcn.h>
#include <fcntl.h>
#include <malecon/os/os.hpp>
#include <malloc.h>
#include <netdb.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <utility>

namespace malecon::os {

void prefer_large_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t large_page = 2 << 20;
    if (std::align(large_page, large_page, start, bytes) != nullptr)
        madvise(start, bytes / large_page * large_page, MADV_HUGEPAGE);
#endif
}

void trim_heap() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

double resident_megabytes() {
    trim_heap();
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

double peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

std::filesystem::path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::string processor_name() {
    std::ifstream facts("/proc/cpuinfo");
    for (std::string line; std::getline(facts, line);)
        if (line.starts_with("model name")) return line.substr(line.find(": ") + 2);
    return "Unnamed processor";
}

bool errors_go_to_a_terminal() { return isatty(STDERR_FILENO) != 0; }

void survive_failed_writes() {
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

void around_forks(void (*before)(), void (*after)()) { pthread_atfork(before, after, after); }

void* symbol_in(const char* library, const char* name) {
    void* loaded = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    return loaded != nullptr ? dlsym(loaded, name) : nullptr;
}

bool is_a_stream(const std::filesystem::path& path) {
    std::error_code unheeded;
    const std::filesystem::path folder = path.parent_path();
    return std::filesystem::is_other(path, unheeded) || folder == "/dev" || folder == "/dev/fd" ||
           folder == "/proc/self/fd";
}

bool may_write(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

int open_to_read(const std::filesystem::path& path) {
    return open(path.c_str(), O_RDONLY | O_CLOEXEC);
}

std::FILE* open_to_append(const std::filesystem::path& path) {
    return std::fopen(path.c_str(), "abe");
}

bool try_lock(std::FILE* file) {
    return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool truncate(std::FILE* file) { return ftruncate(fileno(file), 0) == 0; }

void copy_permissions(const std::filesystem::path& model, std::FILE* file) {
    if (struct stat old{}; stat(model.c_str(), &old) == 0) fchmod(fileno(file), old.st_mode);
}

bool sync(std::FILE* file) { return fsync(fileno(file)) == 0; }

std::optional<std::filesystem::path> make_folder(const std::filesystem::path& stem) {
    std::string name = stem.string() + "XXXXXX";
    if (mkdtemp(name.data()) == nullptr) return std::nullopt;
    return name;
}

UdpSender::UdpSender(const std::string& host, const std::string& port) {
    addrinfo wanted{};
    // Most listeners at "localhost" have only IPv4.
    wanted.ai_family = host.find(':') == std::string::npos ? AF_INET : AF_INET6;
    wanted.ai_socktype = SOCK_DGRAM;
    addrinfo* found = nullptr;
    if (const int error = getaddrinfo(host.c_str(), port.c_str(), &wanted, &found); error != 0)
        throw std::runtime_error(gai_strerror(error));
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);
    const auto* bytes = reinterpret_cast<const std::byte*>(found->ai_addr);
    address_.assign(bytes, bytes + found->ai_addrlen);
    socket_ = socket(found->ai_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (socket_ < 0) throw std::runtime_error(std::generic_category().message(errno));
}

UdpSender::~UdpSender() { close(socket_); }

void UdpSender::send(std::string_view datagram) const {
    sendto(socket_, datagram.data(), datagram.size(), 0,
           reinterpret_cast<const sockaddr*>(address_.data()), address_.size());
}

Process::Process(std::vector<std::string> words, const Setting& setting) {
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    std::array<int, 2> ends{};
    if (setting.is_fed && pipe2(ends.data(), O_CLOEXEC) != 0)
        throw std::system_error(errno, std::generic_category());
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (setting.is_fed) {
        input_.reset(fdopen(ends[1], "w"));
        posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    }
    for (const auto& [stream, path] :
         {std::pair(STDOUT_FILENO, &setting.output), std::pair(STDERR_FILENO, &setting.errors)})
        if (!path->empty())
            posix_spawn_file_actions_addopen(&actions, stream, path->c_str(),
                                             O_WRONLY | O_CREAT | O_TRUNC, 0600);
    if (!setting.folder.empty())
        posix_spawn_file_actions_addchdir_np(&actions, setting.folder.c_str());
    const int error =
        posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (setting.is_fed) close(ends[0]);
    if (error != 0) throw std::system_error(error, std::generic_category());
}

Process::End Process::wait() {
    input_.reset();
    int status = -1;
    rusage usage{};
    if (id_ != 0) wait4(std::exchange(id_, 0), &status, 0, &usage);
    const auto seconds_in = [](const timeval& time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return {status != 0, seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime)};
}

}  // namespace malecon::os
