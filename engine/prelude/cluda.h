// The macros that every C program starts with.

// Reikna's CLUDA, over OpenCL C's spellings.
#define KERNEL __kernel
#define WITHIN_KERNEL
#define INLINE inline
#define GLOBAL_MEM __global
#define GLOBAL_MEM_ARG __global
#define LOCAL_MEM __local
#define LOCAL_MEM_ARG __local
#define LOCAL_MEM_DYNAMIC __local
#define CONSTANT_MEM __constant
#define CONSTANT_MEM_ARG __constant
#define LOCAL_BARRIER barrier(CLK_LOCAL_MEM_FENCE)
#define SIZE_T size_t
#define VSIZE_T size_t
#define ALIGN(bytes) __attribute__((aligned(bytes)))
#define COMPLEX_CTR(type) (type)
#define VIRTUAL_SKIP_THREADS if (virtual_skip_global_threads()) return
#define MARK_VIRTUAL_FUNCTIONS_AS_USED

// OpenCL C.
#define __OPENCL_VERSION__ 120
#define __OPENCL_C_VERSION__ 120
#define __ENDIAN_LITTLE__ 1
#define CL_VERSION_1_0 100
#define CL_VERSION_1_1 110
#define CL_VERSION_1_2 120
#define CL_VERSION_2_0 200
#define cl_khr_fp16 1
#define cl_khr_fp64 1
#define cl_khr_byte_addressable_store 1
#define cl_khr_global_int32_base_atomics 1
#define cl_khr_local_int32_base_atomics 1
#define cl_khr_int64_base_atomics 1
#define cl_khr_global_int32_extended_atomics 1
#define cl_khr_local_int32_extended_atomics 1
#define cl_khr_int64_extended_atomics 1
#define CLK_LOCAL_MEM_FENCE 1
#define CLK_GLOBAL_MEM_FENCE 2
#define event_t int
#define cl_mem_fence_flags uint
#define atomic_int int
#define atomic_uint uint
#define atomic_long long
#define atomic_ulong ulong
#define atomic_float float
#define memory_order_relaxed 0
#define memory_order_acquire 2
#define memory_order_release 3
#define memory_order_acq_rel 4
#define memory_order_seq_cst 5
#define memory_scope_work_group 1
#define memory_scope_device 2
#define vec_step(type) ((int)(sizeof(type) / sizeof(((type){0}).x)))

// CUDA.
#define warpSize 32
#define dim3 uint3
#define longlong2 long2
#define ulonglong2 ulong2
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(...)

// C's headers.
#define _Bool bool
#define _Pragma(text)
#define NULL 0
#define nullptr 0
#define assert(condition) __assert(condition, #condition)
#define CHAR_BIT 8
#define CHAR_MIN (-128)
#define CHAR_MAX 127
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-2147483647 - 1)
#define INT_MAX 2147483647
#define UINT_MAX 0xffffffffu
#define LONG_MIN (-LONG_MAX - 1)
#define LONG_MAX 0x7fffffffffffffffl
#define ULONG_MAX 0xfffffffffffffffful
#define LLONG_MIN LONG_MIN
#define LLONG_MAX LONG_MAX
#define ULLONG_MAX ULONG_MAX
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define INT64_MIN LONG_MIN
#define INT64_MAX LONG_MAX
#define UINT64_MAX ULONG_MAX
#define FLT_RADIX 2
#define FLT_DIG 6
#define FLT_MIN_EXP (-125)
#define FLT_MAX_EXP 128
#define FLT_MIN_10_EXP (-37)
#define FLT_MAX_10_EXP 38
#define FLT_MANT_DIG 24
#define FLT_MIN 0x1p-126f
#define FLT_MAX 0x1.fffffep127f
#define FLT_EPSILON 0x1p-23f
#define DBL_DIG 15
#define DBL_MIN_EXP (-1021)
#define DBL_MAX_EXP 1024
#define DBL_MIN_10_EXP (-307)
#define DBL_MAX_10_EXP 308
#define DBL_MANT_DIG 53
#define DBL_MIN 0x1p-1022
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_EPSILON 0x1p-52
#define MAXFLOAT FLT_MAX
#define INFINITY as_float(0x7f800000)
#define NAN as_float(0x7fc00000)
#define HUGE_VALF INFINITY
#define HUGE_VAL ((double)INFINITY)
#define M_E 2.718281828459045
#define M_E_F 2.718281828459045f
#define M_LOG2E 1.4426950408889634
#define M_LOG2E_F 1.4426950408889634f
#define M_LOG10E 0.4342944819032518
#define M_LOG10E_F 0.4342944819032518f
#define M_LN2 0.6931471805599453
#define M_LN2_F 0.6931471805599453f
#define M_LN10 2.302585092994046
#define M_LN10_F 2.302585092994046f
#define M_PI 3.141592653589793
#define M_PI_F 3.141592653589793f
#define M_PI_2 1.5707963267948966
#define M_PI_2_F 1.5707963267948966f
#define M_PI_4 0.7853981633974483
#define M_PI_4_F 0.7853981633974483f
#define M_1_PI 0.3183098861837907
#define M_1_PI_F 0.3183098861837907f
#define M_2_PI 0.6366197723675814
#define M_2_PI_F 0.6366197723675814f
#define M_2_SQRTPI 1.1283791670955126
#define M_2_SQRTPI_F 1.1283791670955126f
#define M_SQRT2 1.4142135623730951
#define M_SQRT2_F 1.4142135623730951f
#define M_SQRT1_2 0.7071067811865476
#define M_SQRT1_2_F 0.7071067811865476f
