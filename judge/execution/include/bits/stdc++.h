// Stands in for GCC's header, where the compiler has none.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfenv>
#include <cfloat>
#include <chrono>
#include <cinttypes>
#include <climits>
#include <clocale>
#include <cmath>
#include <complex>
#include <condition_variable>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <cwctype>
#include <deque>
#include <exception>
#include <forward_list>
#include <fstream>
#include <functional>
#include <future>
#include <initializer_list>
#include <iomanip>
#include <ios>
#include <iosfwd>
#include <iostream>
#include <istream>
#include <iterator>
#include <limits>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <numeric>
#include <ostream>
#include <queue>
#include <random>
#include <ratio>
#include <regex>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <streambuf>
#include <string>
#include <system_error>
#include <thread>
#include <tuple>
#include <type_traits>
#include <typeindex>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <valarray>
#include <vector>

#if __cplusplus >= 201703L
#include <any>
#include <charconv>
#include <optional>
#include <string_view>
#include <variant>
#endif

#if __cplusplus >= 202002L
#include <bit>
#include <compare>
#include <concepts>
#include <numbers>
#include <ranges>
#include <span>
#endif

// Some libraries still lack these.
#if __cplusplus >= 202002L && __has_include(<format>)
#include <format>
#endif
#if __cplusplus > 202002L && __has_include(<expected>)
#include <expected>
#endif
#if __cplusplus > 202002L && __has_include(<print>)
#include <print>
#endif

// GCC's library has these three, and contest code leans on them. Each version of libc++ has
// different ones under the same names, so ours go by other names and the macros choose them.
// The empty pack None makes ours lose to a template of the user's that has the same name.
#ifdef _LIBCPP_VERSION
#define __gcd __judge_gcd
#define __lg __judge_lg
#define random_shuffle __judge_random_shuffle

namespace std {

template <class Number, class... None>
constexpr Number __gcd(Number a, Number b, None...) {
  return b == 0 ? a : std::__gcd<Number>(b, a % b);
}

template <class Integer, class... None>
constexpr auto __lg(Integer n, None...) -> decltype(+n) {
  return sizeof(n) > 8 && n >> 32 >> 32 ? 127 - __builtin_clzll(n >> 32 >> 32)
         : n                            ? 63 - __builtin_clzll(n)
                                        : -1;
}

template <class Iterator, class Below>
void random_shuffle(Iterator first, Iterator last, Below&& below) {
  for (auto size = last - first, at = decltype(size)(1); at < size; ++at)
    std::iter_swap(first + at, first + below(at + 1));
}

template <class Iterator>
void random_shuffle(Iterator first, Iterator last) {
  std::random_shuffle(first, last, [](ptrdiff_t bound) { return std::rand() % bound; });
}

}  // namespace std
#endif
