// The dialect in Metal. cuda_prelude.h defines the same names.
#include <metal_stdlib>

// Java rounds a product before it adds to it.
#pragma clang fp contract(off)

#define FUNCTION static inline
// A function whose copies would cost more to compile than its calls cost to run. Metal's compiler is left to choose.
#define OUT_OF_LINE FUNCTION
#define TABLE constant

// The address spaces of pointers and references.
#define GLOBAL device
#define SHARED threadgroup
#define PRIVATE thread
#define SHARED_VARIABLE threadgroup

// KERNEL(name, GLOBAL const long* from; ulong count;) { ... in.from ... THREAD_INDEX ... GROUP_INDEX ... }
//
// The arguments are one struct, all of whose members are 64-bit words, pointers, or structs of them. Buffers are
// reached by address, so a kernel may use any number.
#define KERNEL(name, ...)                                                                                            \
    struct name##_arguments {                                                                                        \
        __VA_ARGS__                                                                                                  \
    };                                                                                                               \
    kernel void name(device const name##_arguments& in [[buffer(0)]], constant uint& group_index_base [[buffer(1)]], \
                     uint thread_index [[thread_position_in_threadgroup]],                                           \
                     uint group_index [[threadgroup_position_in_grid]])
#define THREAD_INDEX thread_index
// A long dispatch runs in parts, each of which counts its groups from zero.
#define GROUP_INDEX (group_index_base + group_index)

// Every thread of the group must reach it. Each then sees what the others wrote, in either kind of memory.
#define BARRIER() metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup | metal::mem_flags::mem_device)

// As BARRIER, for the 32 threads of this simdgroup and for threadgroup memory.
#define LANES_BARRIER() metal::simdgroup_barrier(metal::mem_flags::mem_threadgroup)

// Atomics have 32 bits and order nothing else. Compare-exchange may fail for no reason.
typedef metal::atomic_uint atomic_word;
#define ATOMIC_LOAD(at) metal::atomic_load_explicit(at, metal::memory_order_relaxed)
#define ATOMIC_STORE(at, value) metal::atomic_store_explicit(at, value, metal::memory_order_relaxed)
#define ATOMIC_EXCHANGE(at, value) metal::atomic_exchange_explicit(at, value, metal::memory_order_relaxed)
#define ATOMIC_ADD(at, value) metal::atomic_fetch_add_explicit(at, value, metal::memory_order_relaxed)
#define ATOMIC_COMPARE_EXCHANGE(at, expected, value)                                               \
    metal::atomic_compare_exchange_weak_explicit(at, expected, value, metal::memory_order_relaxed, \
                                                 metal::memory_order_relaxed)

// The sum over the earlier threads of this simdgroup of 32. All 32 must call it.
FUNCTION uint lanes_sum_before(uint value) { return metal::simd_prefix_exclusive_sum(value); }

// A bit for each of the 32 threads, of which this one is number `lane`. All 32 must call it.
FUNCTION uint lanes_bits(bool bit, uint lane) { return metal::simd_sum(bit ? 1U << lane : 0U); }

FUNCTION int leading_zeros32(uint a) { return (int)metal::clz(a); }

FUNCTION int count_bits32(uint a) { return (int)metal::popcount(a); }
