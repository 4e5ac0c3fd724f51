// The built-in functions that C can express. A program's own function of the same name hides one of these.
//
// A function with a parameter of type F (floats), I (integers) or N (any numbers) runs once for each lane of a vector,
// with that type set to the element type that those arguments share. U is the unsigned integer of its size, and W
// the integer of twice that. A bool result becomes -1 in a vector. An `auto` parameter takes its argument whole, and E
// is the first element type given.
typedef int F, I, N, U, W, E;

#define BITS (8 * (int)sizeof(I))
#define IS_SIGNED ((I)-1 < 0)
#define GREATEST ((I)(IS_SIGNED ? (U)-1 >> 1 : (U)-1))
#define LEAST ((I)~GREATEST)

// Work-items.
size_t get_global_offset(uint axis) { return 0; }
size_t get_enqueued_local_size(uint axis) { return get_local_size(axis); }
size_t get_global_linear_id() {
    return (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
}
size_t get_local_linear_id() {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}
size_t __group_size() { return get_local_size(0) * get_local_size(1) * get_local_size(2); }

// Reikna's virtual sizes. A static kernel has its own; in any other they are the launch's.
size_t virtual_global_id(uint axis) { return get_global_id(axis); }
size_t virtual_global_size(uint axis) { return get_global_size(axis); }
size_t virtual_local_id(uint axis) { return get_local_id(axis); }
size_t virtual_local_size(uint axis) { return get_local_size(axis); }
size_t virtual_group_id(uint axis) { return get_group_id(axis); }
size_t virtual_num_groups(uint axis) { return get_num_groups(axis); }
size_t virtual_global_flat_id() {
    return (get_global_id(0) * get_global_size(1) + get_global_id(1)) * get_global_size(2) + get_global_id(2);
}
size_t virtual_global_flat_size() { return get_global_size(0) * get_global_size(1) * get_global_size(2); }
bool virtual_skip_local_threads() { return false; }
bool virtual_skip_groups() { return false; }
bool virtual_skip_global_threads() { return false; }

// Floats.
F mad(F a, F b, F c) { return a * b + c; }
F divide(F a, F b) { return a / b; }
F fdivide(F a, F b) { return a / b; }
F recip(F x) { return 1 / x; }
F fdim(F a, F b) { return a <= b ? 0 : a - b; }
F maxmag(F a, F b) { return fabs(a) > fabs(b) ? a : fabs(b) > fabs(a) ? b : fmax(a, b); }
F minmag(F a, F b) { return fabs(a) < fabs(b) ? a : fabs(b) < fabs(a) ? b : fmin(a, b); }
F pown(F x, int n) { return pow(x, (F)n); }
F rootn(F x, int n) { return n & 1 ? copysign(pow(fabs(x), 1 / (F)n), x) : pow(x, 1 / (F)n); }
F logb(F x) { return x == 0 ? -INFINITY : isfinite(x) ? (F)(__exponent(x) - 1) : fabs(x); }
int ilogb(F x) { return x == 0 ? INT_MIN : isfinite(x) ? __exponent(x) - 1 : INT_MAX; }
float nan(auto code) { return NAN; }
long lrint(F x) { return rint(x); }
long lround(F x) { return round(x); }
F sinpi(F x) {
    F whole = rint(x);
    F sine = sin((x - whole) * (F)M_PI);
    return rint(whole / 2) * 2 == whole ? sine : -sine;
}
F cospi(F x) { return sinpi((F)0.5f - fabs(x - 2 * rint(x / 2))); }
F tanpi(F x) { return sinpi(x) / cospi(x); }
F asinpi(F x) { return asin(x) * (F)M_1_PI; }
F acospi(F x) { return acos(x) * (F)M_1_PI; }
F atanpi(F x) { return atan(x) * (F)M_1_PI; }
F atan2pi(F y, F x) { return atan2(y, x) * (F)M_1_PI; }
F degrees(F angle) { return angle * (F)(180 / M_PI); }
F radians(F angle) { return angle * (F)(M_PI / 180); }
F mix(F a, F b, F t) { return a + (b - a) * t; }
F step(F edge, F x) { return x < edge ? 0 : 1; }
F smoothstep(F low, F high, F x) {
    F t = clamp((x - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}
F sign(F x) { return x > 0 ? 1 : x < 0 ? -1 : x == 0 ? x : 0; }
F saturate(F x) { return fmin(fmax(x, 0), 1); }
N clamp(N x, N low, N high) { return min(max(x, low), high); }

// Floats, with a second result through a pointer.
auto sincos(auto x, auto cosine) { *cosine = cos(x); return sin(x); }
void sincos(auto x, auto sine, auto cosine) { *sine = sin(x); *cosine = cos(x); }
auto frexp(auto x, auto exponent) { *exponent = __exponent(x); return __mantissa(x); }
auto remquo(auto x, auto y, auto quotient) {
    *quotient = (int)fmod(rint((x - remainder(x, y)) / y), 128);
    return remainder(x, y);
}
auto lgamma_r(auto x, auto sign) { *sign = x < 0 && fmod(floor(x), 2) != 0 ? -1 : 1; return lgamma(x); }
auto modf(auto x, auto whole) { *whole = trunc(x); return copysign(isinf(x) ? 0 : x - trunc(x), x); }
auto fract(auto x, auto whole) { *whole = floor(x); return min(x - floor(x), nextafter((E)1, (E)0)); }

// Relations.
bool isequal(F a, F b) { return a == b; }
bool isnotequal(F a, F b) { return a != b; }
bool isgreater(F a, F b) { return a > b; }
bool isgreaterequal(F a, F b) { return a >= b; }
bool isless(F a, F b) { return a < b; }
bool islessequal(F a, F b) { return a <= b; }
bool islessgreater(F a, F b) { return a < b || a > b; }
bool isordered(F a, F b) { return !isnan(a) && !isnan(b); }
bool isunordered(F a, F b) { return isnan(a) || isnan(b); }
bool isnormal(F x) { return isfinite(x) && fabs(x) >= (F)(sizeof(F) == 8 ? DBL_MIN : sizeof(F) == 4 ? FLT_MIN : 0x1p-14); }
auto select(auto no, auto yes, auto condition) { return condition ? yes : no; }
N bitselect(N a, N b, N mask) { return as_N((U)(as_U(a) & ~as_U(mask) | as_U(b) & as_U(mask))); }

// Geometry.
auto length(auto v) { return sqrt(dot(v, v)); }
auto distance(auto a, auto b) { return length(a - b); }
auto normalize(auto v) { E size = length(v); return size == 0 ? v : v / size; }
auto fast_length(auto v) { return length(v); }
auto fast_distance(auto a, auto b) { return distance(a, b); }
auto fast_normalize(auto v) { return normalize(v); }
auto cross(auto a, auto b) {
    auto product = a;
    product = 0;
    product.xyz = a.yzx * b.zxy - a.zxy * b.yzx;
    return product;
}

// Integers.
U abs_diff(I a, I b) { return (U)max(a, b) - (U)min(a, b); }
I hadd(I a, I b) { return (a >> 1) + (b >> 1) + (a & b & 1); }
I rhadd(I a, I b) { return (a >> 1) + (b >> 1) + ((a | b) & 1); }
I add_sat(I a, I b) { return b > 0 ? (a > GREATEST - b ? GREATEST : a + b) : a < LEAST - b ? LEAST : a + b; }
I sub_sat(I a, I b) { return b > 0 ? (a < LEAST + b ? LEAST : a - b) : a > GREATEST + b ? GREATEST : a - b; }
I mul_hi(I a, I b) { return BITS < 32 ? (I)((int)a * (int)b >> BITS) : __high_product(a, b); }
I mad_hi(I a, I b, I c) { return mul_hi(a, b) + c; }
I mad_sat(I a, I b, I c) {
    I low = a * b, sum = low + c;
    I high = mul_hi(a, b) + (c < 0 ? -1 : 0) + ((U)sum < (U)low);
    return high == (I)(sum < 0 ? -1 : 0) ? sum : high < 0 ? LEAST : GREATEST;
}
W upsample(I high, U low) { return (W)high << BITS | low; }
I mul24(I a, I b) { return a * b; }
I mad24(I a, I b, I c) { return a * b + c; }
I rotate(I x, I count) { return (U)x << (count & BITS - 1) | (U)x >> (-count & BITS - 1); }
I popcount(I x) { return __set_bits((U)x); }
I clz(I x) { return __leading_zeros((U)x + 0) - max(32 - BITS, 0); }
I ctz(I x) { return min((int)__trailing_zeros(x + 0), BITS); }

// CUDA's intrinsics.
int __popc(uint x) { return __set_bits(x); }
int __popcll(ulong x) { return __set_bits(x); }
int __clz(uint x) { return __leading_zeros(x); }
int __clzll(ulong x) { return __leading_zeros(x); }
int __ffs(uint x) { return x ? __trailing_zeros(x) + 1 : 0; }
int __ffsll(ulong x) { return x ? __trailing_zeros(x) + 1 : 0; }
uint __brev(uint x) { return __reversed_bits(x); }
ulong __brevll(ulong x) { return __reversed_bits(x); }
int __mul24(int a, int b) { return a * b; }
uint __umul24(uint a, uint b) { return a * b; }
int __mulhi(int a, int b) { return __high_product(a, b); }
uint __umulhi(uint a, uint b) { return __high_product(a, b); }
ulong __umul64hi(ulong a, ulong b) { return __high_product(a, b); }
int __float_as_int(float x) { return as_int(x); }
uint __float_as_uint(float x) { return as_uint(x); }
float __int_as_float(int x) { return as_float(x); }
float __uint_as_float(uint x) { return as_float(x); }
long __double_as_longlong(double x) { return as_long(x); }
double __longlong_as_double(long x) { return as_double(x); }
int __float2int_rn(float x) { return rint(x); }
int __float2int_rz(float x) { return x; }
int __float2int_rd(float x) { return floor(x); }
int __float2int_ru(float x) { return ceil(x); }
float __int2float_rn(int x) { return x; }
float __half2float(half x) { return x; }
half __float2half(float x) { return x; }
float __fadd_rn(float a, float b) { return a + b; }
float __fmul_rn(float a, float b) { return a * b; }
float __fdiv_rn(float a, float b) { return a / b; }
float __fsqrt_rn(float x) { return sqrt(x); }
float __fmaf_rn(float a, float b, float c) { return fma(a, b, c); }
auto __ldg(auto pointer) { return *pointer; }

// Votes, and shuffles within a part of a warp.
int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }
int __any_sync(uint mask, int vote) { return __ballot_sync(mask, vote) != 0; }
int __all_sync(uint mask, int vote) { return __ballot_sync(mask, !vote) == 0; }
#define LANE ((int)get_local_linear_id() & 31)
auto __shfl_sync(uint mask, auto x, int lane, int width) { return __shfl_sync(mask, x, LANE & -width | lane & width - 1); }
auto __shfl_up_sync(uint mask, auto x, int by, int width) { return __shfl_sync(mask, x, LANE % width < by ? LANE : LANE - by); }
auto __shfl_down_sync(uint mask, auto x, int by, int width) {
    return __shfl_sync(mask, x, LANE % width + by < width ? LANE + by : LANE);
}
auto __shfl_xor_sync(uint mask, auto x, int bits, int width) {
    return __shfl_sync(mask, x, (LANE ^ bits) / width > LANE / width ? LANE : LANE ^ bits);
}

// OpenCL 2's atomics. An order of 0 is relaxed, and every scope is the widest.
auto atomic_load_explicit(auto cell, int order) {
    auto value = atomic_cmpxchg(cell, 0, 0);
    if (order) mem_fence(0);
    return value;
}
auto atomic_load_explicit(auto cell, int order, int scope) { return atomic_load_explicit(cell, order); }
auto atomic_load(auto cell) { return atomic_load_explicit(cell, memory_order_seq_cst); }
bool __compare_exchange(auto cell, auto expected, auto desired, int order) {
    auto wanted = *expected;
    if (order) mem_fence(0);
    *expected = atomic_cmpxchg(cell, wanted, desired);
    if (order) mem_fence(0);
    return *expected == wanted;
}
#define EXCHANGES(name) \
    bool name(auto cell, auto old, auto to) { return __compare_exchange(cell, old, to, memory_order_seq_cst); } \
    bool name##_explicit(auto cell, auto old, auto to, int order, int failure) { \
        return __compare_exchange(cell, old, to, order); \
    } \
    bool name##_explicit(auto cell, auto old, auto to, int order, int failure, int scope) { \
        return __compare_exchange(cell, old, to, order); \
    }
EXCHANGES(atomic_compare_exchange_strong)
EXCHANGES(atomic_compare_exchange_weak)

// Bytes.
void __copy_bytes(uchar *to, const uchar *from, size_t count) { for (size_t at = 0; at < count; at++) to[at] = from[at]; }
void __set_bytes(uchar *to, int byte, size_t count) { for (size_t at = 0; at < count; at++) to[at] = byte; }
void memcpy(void *to, const void *from, size_t count) { __copy_bytes(to, from, count); }
void memset(void *to, int byte, size_t count) { __set_bytes(to, byte, count); }

// Copies that a group makes together.
event_t async_work_group_copy(auto to, auto from, size_t count, event_t event) {
    for (size_t at = get_local_linear_id(); at < count; at += __group_size()) to[at] = from[at];
    return 0;
}
event_t __strided_copy(auto to, size_t to_stride, auto from, size_t from_stride, size_t count) {
    for (size_t at = get_local_linear_id(); at < count; at += __group_size()) to[at * to_stride] = from[at * from_stride];
    return 0;
}
void wait_group_events(int count, auto events) { barrier(CLK_LOCAL_MEM_FENCE); }
void prefetch(auto pointer, size_t count) {}

// OpenCL 2's functions of a whole group. Each work-item folds the first `count` values of the group.
int work_group_any(int vote) { return __syncthreads_or(vote); }
int work_group_all(int vote) { return __syncthreads_and(vote); }
N work_group_broadcast(N x, size_t from) {
    __local N value;
    if (get_local_linear_id() == from) value = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    N given = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    return given;
}
#define FOLD(name, count, identity, next) \
    N name(N x) { \
        __local N values[1024]; \
        values[get_local_linear_id()] = x; \
        barrier(CLK_LOCAL_MEM_FENCE); \
        N total = identity; \
        for (int at = 0; at < (int)(count); at++) total = next; \
        barrier(CLK_LOCAL_MEM_FENCE); \
        return total; \
    }
#define FOLDS(operation, identity, next) \
    FOLD(work_group_reduce_##operation, __group_size(), identity, next) \
    FOLD(work_group_scan_inclusive_##operation, get_local_linear_id() + 1, identity, next) \
    FOLD(work_group_scan_exclusive_##operation, get_local_linear_id(), identity, next)
#define IS_FLOAT ((N)0.5f != 0)
FOLDS(add, 0, total + values[at])
FOLDS(min, (IS_FLOAT ? (N)INFINITY : GREATEST), min(total, values[at]))
FOLDS(max, (IS_FLOAT ? (N)-INFINITY : (N)(-GREATEST - 1) * IS_SIGNED), max(total, values[at]))
