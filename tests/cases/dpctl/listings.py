"""`lsplatform` says more at each verbosity, and warns of one that it does not have."""
import contextlib
import io

import dpctl
import pytest


def printed(function, *arguments):
    with contextlib.redirect_stdout(io.StringIO()) as text:
        function(*arguments)
    return text.getvalue()


simulator, device = dpctl.SyclPlatform("sim"), dpctl.SyclDevice("sim:gpu:1")
listings = [printed(dpctl.lsplatform, verbosity) for verbosity in range(3)]
print([(simulator.name in text, "Vendor" in text, device.name in text) for text in listings])
print(printed(dpctl.lsplatform) == listings[0], printed(simulator.print_platform_info) in listings[0])
with pytest.warns(UserWarning):
    print(printed(dpctl.lsplatform, 3) == listings[0])
print([line.split()[0] for line in printed(device.print_device_info).strip().splitlines()])
