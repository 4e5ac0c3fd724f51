from reikna.cluda import api


def get_id():
    """The name of this API."""
    return "ocl"


class Thread(api.Thread):
    """A queue on one device, whose kernels follow OpenCL C."""


Context = Thread
