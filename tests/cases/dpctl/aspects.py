"""An aspect selects a device exactly if some device has it."""
import dpctl

ASPECTS = """cpu gpu accelerator custom fp16 fp64 image online_compiler online_linker queue_profiling
    usm_device_allocations usm_host_allocations usm_shared_allocations usm_system_allocations host_debuggable atomic64
    usm_atomic_host_allocations usm_atomic_shared_allocations emulated is_component is_composite""".split()


def selected(*wishes, **exclusions):
    try:
        return dpctl.select_device_with_aspects(*wishes, **exclusions)
    except dpctl.SyclDeviceCreationError:
        return None


everything = dpctl.get_devices() + dpctl.get_composite_devices()
lacking = []
for aspect in ASPECTS:
    owners = [device for device in everything if getattr(device, "has_aspect_" + aspect) is True]
    assert selected(aspect) in (owners or [None]), aspect
    lacking += [] if owners else [aspect]
print(len(ASPECTS), *lacking)
print(selected(["cpu", "gpu"]), selected("gpu", excluded_aspects="gpu"))
print(selected(["emulated", "fp64"], excluded_aspects=["gpu"]).filter_string)
print(all(device.has_aspect_emulated == (device.backend == dpctl.backend_type.sim) for device in everything))
