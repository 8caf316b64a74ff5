// What an array holds before the call, element by element.
#pragma once

#include <string.h>
#include <type_traits>

#include "core.h"
#include "inputs.cuh"

namespace warpshop {

// Half precision is a class, which converts to and from float.
template <typename T> constexpr bool IS_NUMBER = std::is_constructible<T, float>::value;
template <typename T> constexpr bool IS_REAL = IS_NUMBER<T> && !std::is_integral<T>::value;

// References work in double, and in an integer's own type.
template <typename T> using Value = std::conditional_t<IS_REAL<T>, double, T>;

// A struct is filled and watched as plain bytes, since copying it need not copy its padding.
template <size_t COUNT> struct Bytes { unsigned char each[COUNT]; };
template <typename T> using Stored = std::conditional_t<IS_NUMBER<T>, T, Bytes<sizeof(T)>>;

template <typename T> ANYWHERE Value<T> value_of(T element) {
    if constexpr (IS_REAL<T> && std::is_class<T>::value)
        return (float)element;
    else
        return element;
}

template <typename T> ANYWHERE T element_of(double value) {
    if constexpr (std::is_class<T>::value)
        return T((float)value);
    else
        return (T)value;
}

template <typename T> ANYWHERE Number number_of(T value) {
    Number number;
    if constexpr (IS_NUMBER<T>)
        number.real = (double)value_of(value);
    if constexpr (std::is_integral<T>::value)
        number.whole = (long long)value;
    return number;
}

template <typename T> ANYWHERE bool same_bits(const T &one, const T &other) {
    using Word = std::conditional_t<alignof(T) % 4 == 0, uint32_t, unsigned char>;
    Word ones[sizeof(T) / sizeof(Word)], others[sizeof(T) / sizeof(Word)];
    memcpy(ones, &one, sizeof(T));
    memcpy(others, &other, sizeof(T));
    bool same = true;
    for (size_t i = 0; i < sizeof(T) / sizeof(Word); i++)
        same &= ones[i] == others[i];
    return same;
}

// A signalling NaN, which no arithmetic produces, so that even `y[i] += 0` leaves a trace on it.
template <typename T> ANYWHERE T marked() {
    const uint64_t bits = sizeof(T) == 8   ? 0x7ff00000deaddead
                          : sizeof(T) == 4 ? 0x7f80dead
                                           : 0x7dad;
    T value;
    memset((void *)&value, 0xad, sizeof value);
    memcpy((void *)&value, &bits, sizeof value < sizeof bits ? sizeof value : sizeof bits);
    return value;
}

// Never 0, which could be left out of a sum unseen.
ANYWHERE inline double signed_whole(uint64_t bits, double largest) {
    const int size = (int)(1 + ((bits >> 32) * (uint64_t)largest >> 32));
    return bits & 1 ? size : -size;
}

template <typename T> ANYWHERE T stock_value(const Values &values, size_t index) {
    const uint64_t bits = random_bits(values.seed, index);
    const double span = values.high - values.low;
    if constexpr (std::is_integral<T>::value) {
        if (values.kind == Values::GARBAGE || values.kind == Values::NOT_NUMBERS)
            return (T)(bits | 64);
        if (values.kind == Values::ADDENDS || values.kind == Values::WHOLE_ADDENDS)
            return (T)(long long)signed_whole(bits, values.high);
        return (T)((long long)values.low + (long long)(bits % ((uint64_t)span + 1)));
    } else {
        switch (values.kind) {
        case Values::WHOLE_ADDENDS:
            return element_of<T>(signed_whole(bits, values.high));
        case Values::ADDENDS:
            return element_of<T>(bits % 64 == 0 ? 0 : random_float(values.seed, index));
        case Values::UNIFORM: // fused on the host too, so that both get the same bits
            return element_of<T>(fma(span, (double)(bits >> 11) * 0x1p-53, values.low));
        case Values::WHOLE:
            return element_of<T>(values.low + (double)(bits % ((uint64_t)span + 1)));
        case Values::GARBAGE: // no sum of whole numbers equals it
            return element_of<T>(signed_whole(bits, 1000) + 0.5);
        default:
            return marked<T>();
        }
    }
}

// Any index outside the array is in its guard zones.
template <typename T> ANYWHERE T value_before(const Buffer &buffer, size_t index) {
    if (index >= buffer.count())
        return marked<T>();
#ifdef __CUDA_ARCH__
    const T *own = (const T *)buffer.values.d_own;
#else
    const T *own = (const T *)buffer.values.h_own;
#endif
    if (buffer.values.kind == Values::OWN)
        return own[index];
    if constexpr (IS_NUMBER<T>)
        return stock_value<T>(buffer.values, index);
    else
        return marked<T>();
}

} // namespace warpshop
