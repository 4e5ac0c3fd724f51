import dpctl
import numpy as np
from reikna import _native, cluda, helpers
from reikna.cluda import api, kernel


class DeviceParameters:
    """The limits of a thread's device."""

    def __init__(self, device, api_id):
        self.api_id = api_id
        self.max_work_group_size = device.max_work_group_size
        self.max_work_item_sizes = list(device.max_work_item_sizes3d)
        self.max_num_groups = [2**31 - 1] * 3
        self.local_mem_size = device.local_mem_size
        self.local_mem_banks = 32
        self.warp_size = 32
        self.min_mem_coalesce_width = {4: 32, 8: 16, 16: 8}
        self.compute_units = device.max_compute_units

    def supports_dtype(self, dtype):
        """Every numeric type works, by emulation where the device lacks it."""
        return np.dtype(dtype).kind in "biufc"


class Thread:
    """A queue on one device. Its commands run in order."""

    _api_id = "ocl"
    _prelude = ""

    @classmethod
    def create(cls, interactive=False, device_filters=None, **thread_kwds):
        """A thread on the default device."""
        if device_filters:
            raise NotImplementedError("`device_filters` is not supported: pass one of `get_platforms()`'s devices")
        return cls(dpctl.select_default_device(), **thread_kwds)

    def __init__(self, cqd, async_=True, temp_alloc=None):
        self._queue = cqd if isinstance(cqd, dpctl.SyclQueue) else dpctl.SyclQueue(cqd, property="in_order")
        self._device = self._queue.sycl_device
        self._computations = {}
        self.api = cluda.get_api(self._api_id)
        self.device_params = DeviceParameters(self._device, self._api_id)

    def supports_dtype(self, dtype):
        """Whether kernels can use this type."""
        return self.device_params.supports_dtype(dtype)

    def allocate(self, size, dtype=None):
        """This many bytes on the device. With a dtype, as before Reikna 0.3, an array of this shape."""
        return _native.allocate(self, size) if dtype is None else self.array(size, dtype)

    def array(self, shape, dtype, strides=None, offset=0, nbytes=None, base=None, base_data=None, allocator=None):
        """An array on the device with no contents yet, or a view of `base`."""
        shape, dtype = helpers.wrap_in_tuple(shape), np.dtype(dtype)
        strides = helpers.default_strides(shape, dtype.itemsize) if strides is None else strides
        buffer = base_data if base is None else base
        if buffer is None:
            buffer = self.allocate(nbytes or helpers.min_buffer_size(shape, dtype.itemsize, strides, offset))
        return _native.view(buffer, dtype, shape, strides, offset)

    def temp_array(self, shape, dtype, strides=None, offset=0, nbytes=None, dependencies=None):
        """An array on the device with no contents yet."""
        return self.array(shape, dtype, strides, offset, nbytes)

    def empty_like(self, arr):
        """An array on the device with the shape, type and layout of `arr`, and no contents yet."""
        if isinstance(arr, np.ndarray):
            return self.array(arr.shape, arr.dtype, arr.strides if arr.flags.f_contiguous and arr.ndim > 1 else None)
        return self.array(arr.shape, arr.dtype, arr.strides, arr.offset, arr.nbytes if hasattr(arr, "ctype") else None)

    def to_device(self, arr, dest=None):
        """Copies a NumPy array into `dest`, or into a new array on the device."""
        if not isinstance(arr, np.ndarray):
            raise TypeError(f"`to_device` copies a NumPy array, not {type(arr).__name__}: `np.array(...)` makes one")
        target = self.empty_like(arr) if dest is None else dest
        target.set(arr)
        return target if dest is None else None

    def from_device(self, arr, dest=None, async_=False):
        """Copies an array on the device into `dest`, or into a new NumPy array."""
        copy = arr.get(ary=dest)
        return copy if dest is None else None

    def copy_array(self, arr, dest=None, src_offset=0, dst_offset=0, size=None):
        """Copies `size` elements on the device into `dest`, or into a new array."""
        target = self.empty_like(arr) if dest is None else dest
        size = arr.size if size is None else size
        step = arr.dtype.itemsize
        if (src_offset + size) * step > arr.nbytes or (dst_offset + size) * step > target.nbytes:
            raise ValueError(
                f"{size} elements do not fit: the copy reads from element {src_offset} of {arr.size}, "
                f"and writes from element {dst_offset} of {target.size}"
            )
        if size == arr.size and (target.shape, target.dtype) == (arr.shape, arr.dtype) and not _is_packed(arr, target):
            target[...] = arr
        elif _is_packed(arr, target):
            to, start = target.offset + dst_offset * step, arr.offset + src_offset * step
            _native.copy_bytes(target, to, arr, start, size * step)
        else:
            raise ValueError("part of a view with gaps cannot be copied: slice both arrays, and copy them whole")
        return target if dest is None else None

    def synchronize(self):
        """Waits for every command."""
        self._queue.wait()

    def release(self):
        """Does nothing: a thread's memory is freed with its arrays."""

    def compile(
        self,
        template_src,
        render_args=None,
        render_kwds=None,
        fast_math=False,
        compiler_options=None,
        constant_arrays=None,
        keep=False,
    ):
        """Renders a template of C, and compiles it. The result has each kernel as an attribute."""
        source = kernel._render_program(template_src, render_args, render_kwds)
        return Program(self, source, False, fast_math, compiler_options, constant_arrays)

    def compile_static(
        self,
        template_src,
        name,
        global_size,
        local_size=None,
        render_args=None,
        render_kwds=None,
        fast_math=False,
        compiler_options=None,
        constant_arrays=None,
        keep=False,
    ):
        """Compiles one kernel for fixed sizes of any rank, in row-major order, which it reads as virtual sizes."""
        return api.StaticKernel(
            self,
            template_src,
            name,
            global_size,
            local_size,
            render_args,
            render_kwds,
            fast_math,
            compiler_options,
            constant_arrays,
        )

    def get_cached_computation(self, cls, *args, **kwds):
        """`cls(*args, **kwds)`, compiled once for this thread."""
        key = (cls, args, tuple(sorted(kwds.items())))
        if key not in self._computations:
            self._computations[key] = cls(*args, **kwds).compile(self)
        return self._computations[key]


class Program:
    """Compiled C. Each of its kernels is an attribute."""

    def __init__(self, thr, src, static=False, fast_math=False, compiler_options=None, constant_arrays=None):
        if constant_arrays:
            raise NotImplementedError("`constant_arrays` is not supported: pass each as a `CONSTANT_MEM_ARG` pointer")
        options = " ".join(compiler_options or []).replace("-D ", "-D").split()
        fast_math = fast_math or "-cl-fast-relaxed-math" in options or "--use_fast_math" in options
        macros = [option[2:].partition("=") for option in options if option.startswith("-D")]
        macros += [("COMPILE_FAST_MATH", "", "")] if fast_math else []
        defines = [f"#define {name} {body if equals else 1}\n" for name, equals, body in macros]
        source = _native.generated(thr._prelude, *defines, src)
        self._kernels = _native.compile(thr, source, fast_math, not static)
        self.source = str(source)

    def __getattr__(self, name):
        if name not in self._kernels:
            known = ", ".join(f"`{known}`" for known in self._kernels) or "none; a kernel starts with `KERNEL void`"
            raise AttributeError(f"the program has no kernel `{name}`; it has {known}")
        return self._kernels[name]


def _is_packed(*arrays):
    return all(array.strides == helpers.default_strides(array.shape, array.dtype.itemsize) for array in arrays)
