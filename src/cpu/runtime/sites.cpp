#include "sites.h"

#include "report.h"

#include <cstring>
#include <deque>
#include <execinfo.h>
#include <map>
#include <set>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace warpshop_cpu {

Site *site_cache[SITE_CACHE_SIZE];

namespace {

// Never destroyed, because reports are also made while the program exits.
auto &sites = *new std::deque<Site>;
auto &by_place = *new std::map<std::pair<const void *, const void *>, Site *>;
// A place from place_in_program() has the address of one of these as its caller.
auto &call_stacks = *new std::set<std::vector<void *>>;

// Copies, because a wild write on the host's stack may overwrite the arguments and the environment.
char program_name[64], search_path[4096];

__attribute__((constructor(101))) void keep_copies() {
    const char *path = getenv("PATH");
    snprintf(program_name, sizeof program_name, "%s", program_invocation_short_name);
    snprintf(search_path, sizeof search_path, "PATH=%s", path ? path : "/usr/bin");
}

struct Frame {
    std::string function, file;
    unsigned long line;
};

std::string output_of(const std::vector<std::string> &command) {
    std::vector<char *> arguments;
    for (const std::string &argument : command)
        arguments.push_back(const_cast<char *>(argument.c_str()));
    arguments.push_back(nullptr);
    int ends[2];
    if (pipe(ends) != 0)
        return "";
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child;
    char *only_path[] = {search_path, nullptr}, **own = std::exchange(environ, only_path);
    const int failed =
        posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    environ = own;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    std::string output;
    char chunk[4096];
    for (ssize_t bytes; (bytes = read(ends[0], chunk, sizeof chunk)) > 0;)
        output.append(chunk, bytes);
    close(ends[0]);
    if (!failed)
        waitpid(child, nullptr, 0);
    return output;
}

// For each address, addr2line prints it, then a function and a file:line for each inlined frame.
std::vector<std::vector<Frame>> frames_at(const std::vector<Place> &places) {
    std::vector<std::string> command = {"addr2line", "-afie", format("/proc/%d/exe", getpid())};
    for (const Place &place : places)
        for (const void *address : {place.call, place.caller})
            command.push_back(format("%#lx", address ? uintptr_t(address) - 1 : 1));
    std::string output = output_of(command);
    std::vector<std::vector<Frame>> frames;
    char *rest = nullptr;
    for (char *line = strtok_r(&output[0], "\n", &rest); line;
         line = strtok_r(nullptr, "\n", &rest)) {
        if (strncmp(line, "0x", 2) == 0) {
            frames.emplace_back();
            continue;
        }
        const char *file = strtok_r(nullptr, "\n", &rest);
        const char *colon = file ? strrchr(file, ':') : nullptr;
        if (!colon || frames.empty())
            break;
        while (strncmp(file, "./", 2) == 0)
            file += 2;
        frames.back().push_back({line, std::string(file, colon), strtoul(colon + 1, nullptr, 10)});
    }
    frames.resize(2 * places.size());
    return frames;
}

bool holds_any(const std::string &text, std::initializer_list<const char *> parts) {
    for (const char *part : parts)
        if (text.find(part) != std::string::npos)
            return true;
    return false;
}

bool is_programs_own(const Frame &frame) {
    // The second list has the mangled endings of copy and move constructors and assignments.
    return frame.line > 0 &&
           !holds_any(frame.file,
                      {"/include/warpshop_cpu/", "/include/c++/", "/harness/tensor.cuh"}) &&
           !holds_any(frame.function, {"aSERKS", "aSEOS", "C2ERKS", "C2EOS", "C1ERKS", "C1EOS"});
}

std::vector<Place> places_in_stack(Place place) {
    std::vector<Place> places;
    for (const std::vector<void *> &stack : call_stacks)
        for (size_t i = 0; &stack == place.caller && i < stack.size(); i++)
            places.push_back({stack[i], nullptr});
    return places;
}

} // namespace

Place place_in_program() {
    std::vector<void *> stack(100);
    stack.resize(backtrace(stack.data(), int(stack.size())));
    return {__builtin_return_address(0), &*call_stacks.insert(stack).first};
}

Site &find_site(Place place, Site *&cached) {
    Site *&site = by_place[{place.call, place.caller}];
    if (!site) {
        if (sites.size() >> SITE_BITS)
            unsupported("a program with this many loads and stores in its kernels");
        sites.push_back({place, unsigned(sites.size()), false, false, false});
        site = &sites.back();
    }
    return *(cached = site);
}

Site &numbered_site(unsigned number) {
    return sites[number];
}

std::string Line::text() const {
    return file.empty() ? program_name : format("%s:%lu", file.c_str(), number);
}

std::vector<Line> source_lines(const std::vector<Place> &places) {
    const auto frames = frames_at(places);
    std::vector<Line> lines(places.size());
    for (size_t i = 0; i < frames.size(); i++) {
        Line &line = lines[i / 2];
        for (const Frame &frame : frames[i]) {
            line.copies_vector |= holds_any(frame.file, {"/warpshop_cpu/vectors.h"});
            line.in_library |= i % 2 == 0 && holds_any(frame.file, {"/include/warpshop_cpu/"});
            if (line.file.empty() && is_programs_own(frame))
                line = {frame.file, frame.line, line.copies_vector, line.in_library};
        }
    }
    for (size_t i = 0; i < places.size(); i++)
        if (const auto stack = places_in_stack(places[i]); !stack.empty())
            for (const Line &line : source_lines(stack))
                lines[i] = lines[i].file.empty() ? line : lines[i];
    return lines;
}

Line source_line(Place place) {
    Line line = source_lines({place})[0];
    if (!line.file.empty())
        return line;
    // It is deep in a library. If it is still running, the stack leads to the program.
    const Place deep = place_in_program();
    for (const Place &frame : places_in_stack(deep))
        if (frame.call == place.call)
            return source_lines({deep})[0];
    return line;
}

} // namespace warpshop_cpu
