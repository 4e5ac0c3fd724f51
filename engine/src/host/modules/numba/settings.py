"""Settings that programs read and assign. None of them changes what ndlab does."""


class _Config:
    CUDA_ARRAY_INTERFACE_SYNC = 1
    CUDA_DEFAULT_PTX_CC = (5, 0)
    CUDA_ENABLE_PYNVJITLINK = 0
    CUDA_LOW_OCCUPANCY_WARNINGS = 1
    CUDA_USE_NVIDIA_BINDING = 0
    CUDA_WARN_ON_IMPLICIT_COPY = 1
    DEBUG = 0
    DISABLE_JIT = 0
    DISABLE_PERFORMANCE_WARNINGS = 0
    ENABLE_CUDASIM = 0
    NUMBA_DEFAULT_NUM_THREADS = 1
    NUMBA_NUM_THREADS = 1
    THREADING_LAYER = "default"


config = _Config()
