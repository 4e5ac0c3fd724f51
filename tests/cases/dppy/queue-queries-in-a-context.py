"""The queue stack can be asked about inside a device context, and atomics are always there."""
import dpctl
import numba_dppy as dppy

device = dpctl.SyclDevice()
with dppy.offload_to_sycl_device(device) as queue:
    print(dpctl.get_current_queue() == queue, dpctl.get_num_activated_queues(), dpctl.is_in_device_context())
print(dpctl.get_num_activated_queues(), dppy.ocl.atomic_support_present())
