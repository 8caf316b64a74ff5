// How much of a program's work is free to overlap, by the order that its streams, events and waits
// put on it. Only the CPU model knows that order: a right result on a GPU says nothing of it.
#pragma once

#include "check.cuh"

#ifdef WARPSHOP_CPU_MODEL
#include <vector>

// Launches or copies, by their places in the model's list of all the work so far.
typedef std::vector<size_t> Pieces;

// Those of one kind that were queued on `device` since work_count() was `first`.
static inline Pieces pieces_since(size_t first, decltype(warpshop_cpu::Work::kind) kind,
                                  int device) {
    Pieces pieces;
    for (size_t i = first; i < warpshop_cpu::work_count(); i++)
        if (warpshop_cpu::work_at(i).kind == kind && warpshop_cpu::work_at(i).device == device)
            pieces.push_back(i);
    return pieces;
}

// In threads, or in bytes.
static inline double amount_of(const Pieces &pieces) {
    double amount = 0;
    for (size_t piece : pieces)
        amount += warpshop_cpu::work_at(piece).amount;
    return amount;
}

// The share of `these` that can hide behind `those`, if both take equally long in all.
// A large piece cannot hide behind a small one.
static inline double share_hidden(const Pieces &these, const Pieces &those) {
    double hidden = 0;
    for (size_t piece : these) {
        Pieces beside;
        for (size_t other : those)
            if (warpshop_cpu::may_overlap(piece, other))
                beside.push_back(other);
        if (!beside.empty())
            hidden +=
                fmin(amount_of({piece}) / amount_of(these), amount_of(beside) / amount_of(those));
    }
    return hidden;
}

// From 0, where the two take turns, to 1.
static inline double share_overlapped(const Pieces &these, const Pieces &those) {
    return fmin(share_hidden(these, those), share_hidden(those, these));
}

// A pipeline's first and last pieces may have nothing beside them.
static const double ENOUGH_OVERLAP = 0.75;
#endif
