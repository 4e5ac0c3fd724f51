"""The current queue is a stack over a global one, and events order and time commands."""
import dpctl
import dpctl.memory as dpm
import numpy as np

outer = dpctl.get_current_queue()
with dpctl.device_context("sim:cpu") as middle:
    with dpctl.device_context("sim:gpu:1"):
        print(dpctl.get_num_activated_queues(), dpctl.get_current_queue().sycl_device.filter_string)
    print(dpctl.get_current_queue() == middle, dpctl.get_current_device_type())
print(dpctl.get_current_queue() == outer, dpctl.is_in_device_context())
dpctl.set_global_queue("sim:cpu")
print(dpctl.get_current_queue().sycl_device.filter_string, dpctl.get_num_activated_queues())

first, second = (dpctl.SyclQueue(property=("enable_profiling", "in_order")) for _ in range(2))
print(first == second, first.sycl_context == second.sycl_context, first.is_in_order, dpctl.SyclQueue().is_in_order)
source, staged, back = np.arange(9, dtype=np.uint8), dpm.MemoryUSMDevice(9, queue=first), np.zeros(9, np.uint8)
sent = first.memcpy_async(staged, source, 9)
fetched = second.memcpy_async(back[2:], staged, 5, [sent])
fetched.wait()
print(back, fetched.execution_status)
print(sent.profiling_info_submit <= sent.profiling_info_start <= sent.profiling_info_end)
