"""The simulator's GPUs form a composite device, and one may use the other's memory once that is enabled."""
import dpctl
import dpctl.tensor as dpt
import numba_dppy as dppy
import pytest


@dppy.kernel
def triple(values):
    values[dppy.get_global_id(0)] *= 3


near, far = dpctl.SyclDevice("sim:gpu:0"), dpctl.SyclDevice("sim:gpu:1")
(composite,) = dpctl.get_composite_devices()
print(composite.has_aspect_is_composite, composite.component_devices() == [near, far], composite in dpctl.get_devices())
print(near.composite_device == composite, near.sycl_platform.get_composite_devices() == [composite])
print(dpctl.SyclDevice("sim:cpu").composite_device, near.component_devices())

print(near.can_access_peer_access_supported(far), near.can_access_peer_atomics_supported(far))
values = dpt.arange(4, device=far)
near.enable_peer_access(far)
with dpctl.device_context(near):
    triple[4, 4](values)
near.disable_peer_access(far)
print(dpt.asnumpy(values))

for real in (device for device in dpctl.get_devices() if not device.has_aspect_emulated):
    assert not real.can_access_peer_access_supported(far)
    with pytest.raises(ValueError):
        real.enable_peer_access(far)
for method in ("can_access_peer_access_supported", "can_access_peer_atomics_supported", "enable_peer_access"):
    with pytest.raises(TypeError):
        getattr(near, method)("sim:gpu:1")
with pytest.raises(TypeError):
    near.disable_peer_access({})
