// The sizes for a function of one length.
#pragma once

#include <limits.h>

#include "exercise.cuh"

// The large ones lie just past the reach of the usual fixed and capped grids: 256 x 256,
// 1024 x 256, 1024 x 1024, 65535 x 256 and 65535 x 1024 threads. 2^29 floats are 2^31 bytes.
static constexpr Size LENGTHS[] = {
    {CORE, 1},          {EDGE, 2},         {EDGE, 3},
    {EDGE, 4},          {EDGE, 5},         {CORE, 7},
    {EDGE, 8},          {EDGE, 31},        {EDGE, 32},
    {EDGE, 33},         {EDGE, 63},        {EDGE, 64},
    {EDGE, 65},         {EDGE, 100},       {EDGE, 127},
    {EDGE, 128},        {EDGE, 129},       {EDGE, 255},
    {EDGE, 256},        {CORE, 257},       {EDGE, 511},
    {EDGE, 512},        {EDGE, 513},       {EDGE, 769},
    {EDGE, 1000},       {EDGE, 1023},      {CORE, 1024},
    {EDGE, 1025},       {EDGE, 2047},      {EDGE, 2048},
    {EDGE, 2049},       {TELLING, 2051},   {EDGE, 4096},
    {CORE, 6150},       {LARGE, 16384},    {LARGE, 20011},
    {LARGE, 70001},     {LARGE, 270001},   {LARGE, 1060003},
    {TIMED, 1 << 22},   {LARGE, 17000023}, {TIMED, 1 << 26},
    {LARGE, 70000027},  {TIMED, 1 << 28},  {LARGE, (1 << 29) + 3},
    {EXTREME, INT_MAX},
};
static constexpr double LONGEST_ON_MODEL = 1060003;
