// The dialect in CUDA. metal_prelude.h gives each name's contract. NVRTC has no standard headers.
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;

#define FUNCTION __device__ inline
#define OUT_OF_LINE __device__ __noinline__ inline
// Constant memory holds only 64 KB, and serves one index at a time.
#define TABLE __device__ const

#define GLOBAL
#define SHARED
#define PRIVATE
#define SHARED_VARIABLE __shared__

#define KERNEL(name, ...)                                                                        \
    struct name##_arguments {                                                                    \
        __VA_ARGS__                                                                              \
    };                                                                                           \
    FUNCTION void name##_body(const name##_arguments& in, uint group_index);                     \
    extern "C" __global__ void name(const name##_arguments* __restrict__ in, uint first_group) { \
        name##_body(*in, first_group + blockIdx.x);                                              \
    }                                                                                            \
    FUNCTION void name##_body(const name##_arguments& in, uint group_index)
#define THREAD_INDEX threadIdx.x
#define GROUP_INDEX group_index

#define BARRIER() __syncthreads()
#define LANES_BARRIER() __syncwarp()

typedef uint atomic_word;
#define ATOMIC_LOAD(at) (*(volatile uint*)(at))
#define ATOMIC_STORE(at, value) (*(volatile uint*)(at) = (value))
#define ATOMIC_EXCHANGE(at, value) atomicExch(at, value)
#define ATOMIC_ADD(at, value) atomicAdd(at, value)

FUNCTION bool ATOMIC_COMPARE_EXCHANGE(uint* at, uint* expected, uint value) {
    uint wanted = *expected;
    *expected = atomicCAS(at, wanted, value);
    return *expected == wanted;
}

FUNCTION uint lanes_sum_before(uint value) {
    uint sum = value;
    for (uint distance = 1; distance < 32; distance *= 2) {
        uint earlier = __shfl_up_sync(0xFFFFFFFFU, sum, distance);
        sum += threadIdx.x % 32 >= distance ? earlier : 0;
    }
    return sum - value;
}

FUNCTION uint lanes_bits(bool bit, uint) { return __ballot_sync(0xFFFFFFFFU, bit); }

FUNCTION int leading_zeros32(uint a) { return __clz((int)a); }

FUNCTION int count_bits32(uint a) { return __popc(a); }
