"""Each spelling of a device's filter string, and its id, select that device again."""
import dpctl

devices = dpctl.get_devices()
for position, device in enumerate(devices):
    spellings = [device.filter_string, str(device.get_device_id())]
    for backend in (False, True):
        spellings += [device.get_filter_string(include_backend=backend, include_device_type=kind) for kind in (0, 1)]
    twins = [dpctl.SyclDevice(spelling) for spelling in spellings]
    assert {device, *twins} == {device}, spellings
    assert {twin.addressof_ref() for twin in twins} == {device.addressof_ref()}
    assert device.get_device_id() == position and device.get_unpartitioned_parent_device() == device
print(len(set(devices)) == len(devices), devices[0] != Ellipsis, devices[0] != devices[1])

default = dpctl.select_default_device()
print(default == dpctl.SyclDevice() == dpctl.SyclQueue().get_sycl_device())
print(default == max(devices, key=lambda device: device.default_selector_score))
print(dpctl.select_gpu_device().is_gpu, dpctl.select_cpu_device().is_cpu, dpctl.has_accelerator_devices())
for wrong in (dpctl.select_accelerator_device, lambda: dpctl.SyclDevice("gpu:99"), lambda: dpctl.SyclDevice(1)):
    try:
        wrong()
    except (dpctl.SyclDeviceCreationError, TypeError) as error:
        print(type(error).__name__)
print(default.max_work_item_dims, default.max_work_group_size >= 256, default.local_mem_size >= 16384)
