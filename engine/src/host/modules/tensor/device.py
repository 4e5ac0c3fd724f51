import dpctl


class Device:
    """Where an array lives: a queue, and so its device and context."""

    def __init__(self, sycl_queue):
        self.sycl_queue = sycl_queue
        self.sycl_device = sycl_queue.sycl_device
        self.sycl_context = sycl_queue.sycl_context

    @classmethod
    def create_device(cls, device=None):
        """The `Device` of a filter string, a device, a queue or another `Device`."""
        return dpctl.tensor.empty(0, device=device).device

    def print_device_info(self):
        self.sycl_device.print_device_info()

    def wait(self):
        self.sycl_queue.wait()

    def __eq__(self, other):
        return self.sycl_queue == getattr(other, "sycl_queue", other)

    def __hash__(self):
        return hash(self.sycl_queue)

    def __repr__(self):
        return f"Device({self.sycl_device.filter_string})"
