// The lanes of a warp run one after another here, so requests have to be put together again: the
// n-th time that each lane passes a place since the last barrier makes the warp's n-th request.
#include "profile.h"

#include "trace.h"

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>
#include <unordered_map>

namespace warpshop_cpu {

bool profiling;

namespace {

// What is counted together: a kernel, a site, and the kind of request.
struct Instruction {
    size_t kernel;
    unsigned site;
    bool shared;
    Action action;

    bool operator<(const Instruction &other) const {
        return std::tie(kernel, site, shared, action) <
               std::tie(other.kernel, other.site, other.shared, other.action);
    }
};

const char *const ACTIONS[] = {"load", "store", "atomic"};

struct Counts {
    unsigned long long requests, cost, least_cost;

    void add(const Counts &more) {
        requests += more.requests;
        cost += more.cost;
        least_cost += more.least_cost;
    }
};

struct Open {
    unsigned passes[WARP];
    std::vector<Request> requests;
};

struct KernelRuns {
    std::string name;
    void (*body)(void *);
    unsigned launches;
};

auto &kernels = *new std::vector<KernelRuns>;
auto &totals = *new std::map<Instruction, Counts>;
size_t kernel_now, open_count;
constexpr size_t MOST_OPEN_TRACED = 1 << 17; // a thread that waits for a flag has no end of them
auto &open_requests =
    *new std::unordered_map<const Block *, std::map<std::pair<unsigned, Instruction>, Open>>;

// g++ works out an index twice in tile[column[j]] and in y[column[j]] += 1, where nvcc loads it
// once. So a load that has only ever echoed another on its line is left out.
struct Load {
    unsigned site;
    const char *address; // the latest
    size_t times;
    const Load *echoes;
};

auto &loads = *new std::deque<Load>; // in the order in which they first ran
auto &load_at = *new std::unordered_map<unsigned, Load *>;

void note_load(const char *address, unsigned site) {
    Load *&load = load_at[site];
    if (!load)
        load = &loads.emplace_back(Load{site, nullptr, 0, nullptr});
    load->address = address;
    load->times++;
    const auto is_echoed = [load](const Load &other) {
        return &other != load && other.address == load->address && other.times == load->times;
    };
    if (load->times == 1) {
        const auto latest = std::find_if(loads.rbegin(), loads.rend(), is_echoed);
        load->echoes = latest == loads.rend() ? nullptr : &*latest;
    } else if (load->echoes && !is_echoed(*load->echoes)) {
        load->echoes = nullptr;
    }
}

std::map<unsigned, Line> lines_of_sites() {
    std::vector<Place> places;
    for (const auto &total : totals)
        places.push_back(numbered_site(total.first.site).place);
    std::map<unsigned, Line> lines;
    auto total = totals.begin();
    for (const Line &line : source_lines(places))
        lines[total++->first.site] = line;
    return lines;
}

bool is_echo(unsigned site, std::map<unsigned, Line> &lines) {
    const Load *load = load_at[site];
    return load && load->echoes && lines[site].text() == lines[load->echoes->site].text();
}

void print_row(const std::string &line, bool shared, Action action, const Counts &counts) {
    const double requests = double(counts.requests);
    printf("%s: %s %s: %llu request%s, %.2f %s a request (%.2f would do)", line.c_str(),
           shared ? "shared" : "global", ACTIONS[int(action)], counts.requests,
           counts.requests == 1 ? "" : "s", double(counts.cost) / requests,
           shared ? "wavefronts" : "sectors", double(counts.least_cost) / requests);
    const unsigned long long conflicts = counts.cost - counts.least_cost;
    if (shared)
        printf(", %llu bank conflict%s", conflicts, conflicts == 1 ? "" : "s");
    putchar('\n');
}

__attribute__((constructor)) void profile_whole_run() {
    if (!settings().profile)
        return;
    profile_start();
    atexit(profile_print);
}

} // namespace

void profile_start() {
    profiling = true;
}

void profile_print() {
    if (!std::exchange(profiling, false))
        return;
    std::map<unsigned, Line> lines = lines_of_sites();
    std::vector<std::map<std::tuple<std::string, unsigned long, Action, bool>, Counts>> rows(
        kernels.size());
    for (const auto &[instruction, counts] : totals) {
        const Line &line = lines[instruction.site];
        if (!is_echo(instruction.site, lines))
            rows[instruction.kernel]
                [{line.file, line.number, instruction.action, instruction.shared}]
                    .add(counts);
    }
    puts("\nMemory profile, counted by the CPU model. A request is one warp's load or store.");
    for (size_t i = 0; i < kernels.size(); i++) {
        printf("kernel %s, %u launch%s\n", kernels[i].name.c_str(), kernels[i].launches,
               kernels[i].launches == 1 ? "" : "es");
        for (const auto &[row, counts] : rows[i])
            print_row(Line{std::get<0>(row), std::get<1>(row), false}.text(), std::get<3>(row),
                      std::get<2>(row), counts);
    }
    kernels.clear();
    totals.clear();
    load_at.clear();
    loads.clear();
}

void profile_launch() {
    if (!profiling)
        return;
    if (tracing)
        trace_launch();
    // By body and not by name, so that each instance of a template has rows of its own.
    for (kernel_now = 0;
         kernel_now < kernels.size() && kernels[kernel_now].body != launched.kernel.body;)
        kernel_now++;
    if (kernel_now == kernels.size())
        kernels.push_back({launched.kernel.name, launched.kernel.body, 0});
    kernels[kernel_now].launches++;
}

void profile_access(const Touch &touch, const Region &region, const Site &site,
                    bool one_instruction) {
    const Instruction instruction = {kernel_now, site.number, region.space == Space::shared,
                                     action_of(touch.kind)};
    if (touch.kind == Kind::read)
        note_load(touch.address, site.number);
    Open &open = open_requests[running->block][{running->number / WARP, instruction}];
    const unsigned lane = running->number % WARP;
    const size_t piece =
        one_instruction ? touch.bytes : size_t(1) << __builtin_ctzl(touch.bytes | 4);
    for (size_t offset = 0; offset < touch.bytes; offset += piece) {
        if (open.passes[lane] == open.requests.size()) {
            if (tracing && open_count == MOST_OPEN_TRACED)
                return trace_overflow();
            open.requests.push_back({0, unsigned(piece), {}});
            open_count++;
        }
        Request &request = open.requests[open.passes[lane]++];
        request.lanes |= 1U << lane;
        request.addresses[lane] = uintptr_t(touch.address) + offset;
    }
}

void profile_flush(const Block &block) {
    if (!profiling)
        return;
    for (const auto &[key, open] : open_requests[&block]) {
        const Instruction &instruction = key.second;
        open_count -= open.requests.size();
        for (const Request &request : open.requests) {
            const Cost cost = instruction.shared
                                  ? wavefronts(request, instruction.action == Action::load)
                                  : sectors(request);
            totals[instruction].add({1, cost.actual, cost.least});
            if (tracing)
                trace_request(block, key.first, instruction.site, instruction.action, request,
                              cost);
        }
    }
    open_requests.erase(&block);
}

void profile_flush_all() {
    while (profiling && !open_requests.empty()) {
        const Block &block = *open_requests.begin()->first;
        profile_flush(block);
        trace_block_end(block);
    }
}

} // namespace warpshop_cpu
