from reikna.cluda import cuda, ocl


class OutOfResourcesError(Exception):
    """A kernel asks for more than its device has."""


def ocl_id():
    """The name of the OpenCL API."""
    return "ocl"


def cuda_id():
    """The name of the CUDA API."""
    return "cuda"


def api_ids():
    """The names of both APIs."""
    return ["ocl", "cuda"]


def supported_api_ids():
    """The names of both APIs: every device runs both."""
    return api_ids()


def supports_api(api_id):
    """Whether there is such an API."""
    return api_id in api_ids()


def get_api(api_id):
    """The module of an API."""
    if not supports_api(api_id):
        raise ValueError(f"there is no API {api_id!r}; there are 'ocl' and 'cuda'")
    return ocl if api_id == "ocl" else cuda


def ocl_api():
    """The API whose kernels follow OpenCL C."""
    return ocl


def cuda_api():
    """The API whose kernels follow CUDA C."""
    return cuda


def any_api():
    """The OpenCL API."""
    return ocl
