"""A simulated device divides into parts that run kernels; a real one refuses."""
import dpctl
import numba_dppy as dppy
import numpy as np


@dppy.kernel
def number(out):
    out[dppy.get_global_id(0)] = dppy.get_global_id(0)


whole = dpctl.SyclDevice("sim:cpu")
for partition in (4, [1, 1, 5], "next_partitionable"):
    parts = whole.create_sub_devices(partition=partition)
    print([part.max_compute_units for part in parts], all(part.parent_device == whole for part in parts))
quarter = parts[0].create_sub_devices(partition=2)[1]
print(quarter.get_unpartitioned_parent_device() == whole, quarter in dpctl.get_devices(), whole.parent_device)
out = np.zeros(3, np.int32)
with dpctl.device_context(dpctl.SyclQueue(quarter)) as queue:
    number[3, 1](out)
print(out, queue.sycl_device == quarter)

real = [device for device in dpctl.get_devices() if not device.has_aspect_emulated]
for device, partition in [(whole, [5, 5])] + [(device, [1, 1]) for device in real]:
    try:
        device.create_sub_devices(partition=partition)
        print("divided", device)
    except dpctl.SyclSubDeviceCreationError:
        pass
