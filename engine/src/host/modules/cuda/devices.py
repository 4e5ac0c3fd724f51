"""CUDA's view of the devices: the default one, and others of its kind."""

import dpctl
from numba import cuda


class _Device:
    MAX_GRID_DIM_X = 2**31 - 1
    MAX_GRID_DIM_Y = MAX_GRID_DIM_Z = 65535
    # There is no such thing off NVIDIA's driver. This is the least that has all that ndlab's kernels may use.
    COMPUTE_CAPABILITY = compute_capability = (7, 0)
    COMPUTE_CAPABILITY_MAJOR, COMPUTE_CAPABILITY_MINOR = compute_capability
    CAN_MAP_HOST_MEMORY = UNIFIED_ADDRESSING = MANAGED_MEMORY = COOPERATIVE_LAUNCH = 1
    # Copies never overlap with kernels, and no driver tells where the device is plugged in.
    ASYNC_ENGINE_COUNT = CONCURRENT_KERNELS = PCI_BUS_ID = PCI_DEVICE_ID = PCI_DOMAIN_ID = 0
    supports_float16 = True

    def __init__(self, number: int, filter_string: str) -> None:
        device = dpctl.SyclDevice(filter_string)
        self.id = number
        self.name = device.name.encode()
        self.filter_string = filter_string
        self.MAX_THREADS_PER_BLOCK = device.max_work_group_size
        depth, self.MAX_BLOCK_DIM_Y, self.MAX_BLOCK_DIM_X = device.max_work_item_sizes3d
        self.MAX_BLOCK_DIM_Z = min(depth, 64)
        self.MAX_SHARED_MEMORY_PER_BLOCK = min(device.local_mem_size, 48 * 1024)
        self.MAX_SHARED_MEMORY_PER_MULTIPROCESSOR = device.local_mem_size
        self.MAX_THREADS_PER_MULTIPROCESSOR = self.MAX_THREADS_PER_MULTI_PROCESSOR = device.max_work_group_size
        self.MULTIPROCESSOR_COUNT = device.max_compute_units
        self.WARP_SIZE = 32
        self._memory = device.global_mem_size
        self._outer_ids = []

    def reset(self) -> None:
        cuda.synchronize()

    def __enter__(self) -> "_Device":
        self._outer_ids.append(cuda._current_id(self.id))
        return self

    def __exit__(self, *exception: object) -> None:
        cuda._current_id(self._outer_ids.pop())

    def __repr__(self) -> str:
        return f"<CUDA device {self.id} '{self.name.decode()}'>"


class _DeviceList(list):
    @property
    def current(self) -> _Device:
        return get_current_device()

    @property
    def lst(self) -> list:
        return list(self)

    def __str__(self) -> str:
        return ", ".join(f"<Managed Device {device.id}>" for device in self)


class _MemoryInfo(tuple):
    @property
    def free(self) -> int:
        return self[0]

    @property
    def total(self) -> int:
        return self[1]


class _Context:
    def __init__(self, device: _Device) -> None:
        self.device = device
        self.deallocations = []

    def get_memory_info(self) -> _MemoryInfo:
        return _MemoryInfo((self.device._memory, self.device._memory))

    def synchronize(self) -> None:
        with self.device:
            cuda.synchronize()

    reset = synchronize


gpus = _DeviceList(_Device(number, name) for number, name in enumerate(cuda._filter_strings))


def list_devices() -> _DeviceList:
    """The default device, and the others of its kind."""
    return gpus


def get_current_device() -> _Device:
    """The device that launches and new arrays go to."""
    return gpus[cuda._current_id()]


def select_device(device_id: int) -> _Device:
    """Makes one of `cuda.gpus` the current device."""
    if not 0 <= device_id < len(gpus):
        raise IndexError(f"there is no device {device_id}; the ids run from 0 to {len(gpus) - 1}")
    cuda._current_id(device_id)
    return gpus[device_id]


def current_context(devnum: int | None = None) -> _Context:
    """The context of the current device, which tells its memory size."""
    return _Context(get_current_device() if devnum is None else gpus[devnum])


def detect() -> bool:
    """Prints the devices."""
    print(f"Found {len(gpus)} CUDA devices")
    for device in gpus:
        print(f"id {device.id}    {device.name!s:>20} {'[SUPPORTED]':>40}")
        print(f"{'ndlab device':>40}: {device.filter_string}")
        print(f"{'Threads per block':>40}: {device.MAX_THREADS_PER_BLOCK}")
        print(f"{'Shared memory per block':>40}: {device.MAX_SHARED_MEMORY_PER_BLOCK}")
    print("Summary:")
    print(f"\t{len(gpus)}/{len(gpus)} devices are supported")
    return True
