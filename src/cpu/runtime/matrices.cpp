#include "matrices.h"

#include "access.h"
#include "sync.h"

#include <algorithm>
#include <map>

namespace warpshop_cpu {
namespace {

constexpr unsigned MOST_ELEMENTS = 32 * 16;

// What a lane brings to a meeting of its warp. It stays on that lane's stack.
struct Visit {
    Place place;
    void *operands;
    bool served;
};

[[noreturn]] void report_absent(unsigned lane, Place place) {
    fault(
        {"warp-divergence", place,
         format("%s uses the tensor cores, but lane %u of its warp does not make this call",
                running_name().c_str(), lane),
         "all 32 lanes must make it together: give the block whole warps, and let a guard or a branch depend on the warp's number, never on the lane's"});
}

// Waits for the whole warp. The first lane to go on has `serve` do the work of all.
template <class Operands, class Serve> void meet(Operands &own, Place place, Serve serve) {
    Visit visit = {place, &own, false};
    warp_call_at(place, WarpCall::sync, ~0U, reinterpret_cast<long long>(&visit));
    if (visit.served)
        return;
    const unsigned warp = running->number / WARP;
    const Block &block = *running->block;
    const unsigned present = block.warps[warp].ready | 1U << running->number % WARP;
    Operands *lanes[WARP];
    for (unsigned lane = 0; lane < WARP; lane++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): a warp call carries only a number
        auto *other = reinterpret_cast<Visit *>(block.threads[warp * WARP + lane].request.value);
        if (!(present >> lane & 1) || !other || other->place.call != place.call ||
            other->place.caller != place.caller)
            report_absent(lane, place);
        other->served = true;
        lanes[lane] = static_cast<Operands *>(other->operands);
    }
    serve(lanes);
}

struct Position {
    unsigned char row, column;
};

unsigned rows_of(const Fragment &part) {
    return part.role == Role::b ? part.k : part.m;
}

unsigned columns_of(const Fragment &part) {
    return part.role == Role::a ? part.k : part.n;
}

unsigned distinct_elements(const Fragment &part) {
    return rows_of(part) * columns_of(part) / WARP;
}

// The layouts of mma.m16n8 in NVIDIA's PTX manual, of which WMMA's are made on sm_80 and later.
// A register of each lane makes a tile of 8 lines, and 4 lanes share a line.
std::pair<unsigned, unsigned> place_of(const Fragment &part, unsigned lane, unsigned element) {
    if (part.m < part.n) { // it is worked out as its transpose
        Fragment turned = part;
        std::swap(turned.m, turned.n);
        turned.role = part.role == Role::sum ? Role::sum : part.role == Role::a ? Role::b : Role::a;
        const auto [row, column] = place_of(turned, lane, element);
        return {column, row};
    }
    const unsigned packed = part.role == Role::sum ? 2 : std::max(4 / bytes_of(part.format), 1U);
    const unsigned line = lane / 4, along = lane % 4 * packed + element % packed;
    const unsigned tile = element / packed, length = 4 * packed;
    if (part.role == Role::b) {
        const unsigned down = part.k / length;
        return {along + tile % down * length, line + tile / down * 8};
    }
    const unsigned pair = tile / 2, across = columns_of(part) / length;
    return {line + tile % 2 * 8 + pair / across * 16, along + pair % across * length};
}

// For each lane in turn, where its distinct elements lie in the matrix.
const Position *layout_of(const Fragment &part) {
    static std::map<uint64_t, std::vector<Position>> layouts;
    uint64_t key = 0;
    memcpy(&key, &part, offsetof(Fragment, count));
    std::vector<Position> &layout = layouts[key];
    const size_t each = distinct_elements(part), known = layout.size();
    layout.resize(std::max(known, WARP * each));
    for (size_t at = known; at < layout.size(); at++) {
        const auto [row, column] = place_of(part, at / each, at % each);
        layout[at] = {uint8_t(row), uint8_t(column)};
    }
    return layout.data();
}

char *elements_of(const Fragment &part) {
    return static_cast<char *>(const_cast<void *>(part.elements));
}

void check_fragment(const Fragment &part, Kind kind, Place place) {
    check_access({elements_of(part), size_t(part.count) * bytes_of(part.format), kind, place},
                 Width::any);
}

struct Tile {
    const char *start;
    unsigned stride;
    bool by_columns;
};

void check_tile(const Fragment &part, Tile *const *lanes, Place place) {
    const Tile &tile = *lanes[0];
    for (unsigned lane = 1; lane < WARP; lane++)
        if (lanes[lane]->start != tile.start || lanes[lane]->stride != tile.stride ||
            lanes[lane]->by_columns != tile.by_columns)
            fault(
                {"warp-divergence", place,
                 format(
                     "in the warp of %s, lanes 0 and %u name different matrices for one fragment",
                     running_name().c_str(), lane),
                 "every lane gives the same pointer, to the tile's first element, and the same leading dimension: work them out from the warp's number, threadIdx.x / 32"});
    const unsigned bytes = bytes_of(part.format);
    // Tiles with shorter lines than 32 bytes could not lie side by side otherwise.
    const unsigned alignment =
        std::min((tile.by_columns ? rows_of(part) : columns_of(part)) * bytes, 32U);
    if (size_t(tile.stride) * bytes % 16)
        fault(
            {"misaligned", place,
             format(
                 "%s gives WMMA a leading dimension of %u elements, which is not a multiple of %u",
                 running_name().c_str(), tile.stride, 16 / bytes),
             "each row must be a multiple of 16 bytes long: pad the rows, or copy the tile to shared memory first"},
            cudaErrorMisalignedAddress);
    if (uintptr_t(tile.start) % alignment)
        fault(
            {"misaligned", place,
             format("%s gives WMMA a tile whose first element is not aligned to %u bytes",
                    running_name().c_str(), alignment),
             "start each tile at a row and a column that are multiples of its size, in an array declared with __align__(32)"},
            cudaErrorMisalignedAddress);
}

// Each lane moves its own elements, so that they are checked as that lane's accesses.
void transfer(const Fragment &part, Tile tile, Kind kind, Place place) {
    meet(tile, place, [&](Tile *const *lanes) { check_tile(part, lanes, place); });
    check_fragment(part, kind == Kind::read ? Kind::write : Kind::read, place);
    const size_t bytes = bytes_of(part.format), each = distinct_elements(part);
    const Position *position = layout_of(part) + running->number % WARP * each;
    char *const elements = elements_of(part);
    for (size_t i = 0; i < each; i++, position++) {
        const size_t row = position->row, column = position->column;
        char *address =
            const_cast<char *>(tile.start) +
            bytes * (tile.by_columns ? column * tile.stride + row : row * tile.stride + column);
        check_access({address, bytes, kind, place}, Width::one_instruction);
        if (kind == Kind::write)
            memcpy(address, elements + i * bytes, bytes);
        for (size_t copy = i; kind == Kind::read && copy < part.count; copy += each)
            memcpy(elements + copy * bytes, address, bytes);
    }
}

struct Product {
    const Fragment &d, &a, &b, &c;
};

// Puts one matrix together from the lanes' parts, row after row.
template <class PartOf> void gather(double *matrix, Product *const *lanes, PartOf part_of) {
    const Fragment &first = part_of(*lanes[0]);
    const size_t bytes = bytes_of(first.format), each = distinct_elements(first);
    const Position *position = layout_of(first);
    for (unsigned lane = 0; lane < WARP; lane++)
        for (size_t i = 0; i < each; i++, position++) {
            unsigned long long bits = 0;
            memcpy(&bits, elements_of(part_of(*lanes[lane])) + i * bytes, bytes);
            matrix[position->row * columns_of(first) + position->column] =
                decode(first.format, bits);
        }
}

// Products are exact, and their sum is rounded once. A GPU's tensor cores may differ in the last
// bit.
void multiply_for_all(Product *const *lanes, bool saturate) {
    static double a[MOST_ELEMENTS], b[MOST_ELEMENTS], c[MOST_ELEMENTS];
    gather(
        a, lanes, [](const Product &product) -> auto & { return product.a; });
    gather(
        b, lanes, [](const Product &product) -> auto & { return product.b; });
    gather(
        c, lanes, [](const Product &product) -> auto & { return product.c; });
    const Fragment &d = lanes[0]->d;
    const size_t bytes = bytes_of(d.format);
    const Position *position = layout_of(d);
    for (unsigned lane = 0; lane < WARP; lane++)
        for (size_t i = 0; i < d.count; i++, position++) {
            const size_t row = position->row, column = position->column;
            double sum = c[row * d.n + column];
            for (size_t step = 0; step < d.k; step++) {
                const double x = a[row * d.k + step], y = b[step * d.n + column];
                sum = d.format == Format::f64 ? fma(x, y, sum) : x * y + sum;
            }
            const unsigned long long bits =
                saturate ? to_integer(sum, Rounding::rz, bytes, true) : encode(d.format, sum);
            memcpy(elements_of(lanes[lane]->d) + i * bytes, &bits, bytes);
        }
}

} // namespace

void multiply(const Fragment &d, const Fragment &a, const Fragment &b, const Fragment &c,
              bool saturate, Place place) {
    if (saturate && d.format != Format::s32)
        unsupported("a tensor-core product of floating-point numbers that saturates");
    Product product = {d, a, b, c};
    meet(product, place, [=](Product *const *lanes) { multiply_for_all(lanes, saturate); });
}

void load_matrices(uint32_t *pairs, unsigned matrices, const char *row, bool transposed,
                   Place place) {
    struct Lane {
        uint16_t row[8];
        uint32_t *pairs;
    } own = {{}, pairs};
    meet(own, place, [](Lane *const *) {}); // so that the row is whole, if other lanes wrote it
    if (running->number % WARP < 8 * matrices) {
        if (uintptr_t(row) % sizeof own.row)
            fault({"misaligned", place,
                   running_name() + " gives ldmatrix a row that is not aligned to 16 bytes",
                   "pad each row to a multiple of 8 elements, and start at a column that is one"},
                  cudaErrorMisalignedAddress);
        check_access({row, sizeof own.row, Kind::read, place}, Width::one_instruction);
        memcpy(own.row, row, sizeof own.row);
    }
    meet(own, place, [=](Lane *const *lanes) {
        for (unsigned lane = 0; lane < WARP; lane++)
            for (size_t matrix = 0; matrix < matrices; matrix++) {
                Lane *const *rows = lanes + 8 * matrix;
                const auto element = [&](unsigned along) -> uint32_t {
                    return transposed ? rows[along]->row[lane / 4] : rows[lane / 4]->row[along];
                };
                lanes[lane]->pairs[matrix] = element(lane % 4 * 2) | element(lane % 4 * 2 + 1)
                                                                         << 16;
            }
    });
}

void load_fragment(Fragment fragment, const void *matrix, unsigned stride, bool by_columns) {
    transfer(fragment, {static_cast<const char *>(matrix), stride, by_columns}, Kind::read,
             HOOK_PLACE);
}

void store_fragment(Fragment fragment, void *matrix, unsigned stride, bool by_columns) {
    transfer(fragment, {static_cast<const char *>(matrix), stride, by_columns}, Kind::write,
             HOOK_PLACE);
    warp_call_at(HOOK_PLACE, WarpCall::sync, ~0U, 0); // any lane may now read the whole tile
}

void multiply_fragments(Fragment d, Fragment a, Fragment b, Fragment c, bool saturate) {
    for (const Fragment *part : {&a, &b, &c, &d})
        check_fragment(*part, part == &d ? Kind::write : Kind::read, HOOK_PLACE);
    multiply(d, a, b, c, saturate, HOOK_PLACE);
}

} // namespace warpshop_cpu
