"""Every platform describes itself, and owns its devices through its default context."""
import dpctl

platforms = dpctl.get_platforms()
print(len(platforms) > 0, dpctl.SyclPlatform() in platforms, len(set(platforms)) == len(platforms))
for platform in platforms:
    assert platform.name and platform.vendor and platform.version and platform.name in repr(platform)
    assert type(platform.default_context) is dpctl.SyclContext
    assert platform.default_context.get_devices() == platform.get_devices() != []
    for device in platform.get_devices():
        assert {platform: "found"}[device.sycl_platform] == "found" and device.backend == platform.backend
print(sum(len(platform.get_devices()) for platform in platforms) == dpctl.get_num_devices())

simulator = dpctl.SyclPlatform("sim")
print(simulator.backend, simulator == dpctl.SyclPlatform("sim:cpu:0"), simulator != "sim")
for kind in ("gpu", "cpu", "accelerator", "all"):
    by_name = simulator.get_devices(device_type=kind)
    print(kind, len(by_name), by_name == simulator.get_devices(device_type=getattr(dpctl.device_type, kind)))
for text in ("opencl", "level_zero:gpu", "opencl:cpu:0", "gpu:1", "1", "cpu"):
    assert dpctl.SyclPlatform(text) == dpctl.SyclDevice(text).sycl_platform
for text in ("-2", "level_zero:gpu:-1", "cuda:cpu:0", "graphics"):
    try:
        dpctl.SyclPlatform(text)
    except ValueError:
        print("refused", text)
