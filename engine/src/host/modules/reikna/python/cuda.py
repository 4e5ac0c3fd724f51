from reikna.cluda import api

_MACROS = {
    "CUDA": "",
    "KERNEL": "__global__",
    "GLOBAL_MEM": "",
    "GLOBAL_MEM_ARG": "",
    "LOCAL_MEM_ARG": "",
    "CONSTANT_MEM_ARG": "",
    "SIZE_T": "int",
    "VSIZE_T": "int",
}
_QUERIES = ["get_global_id", "get_global_size", "get_local_id", "get_local_size", "get_group_id", "get_num_groups"]


def get_id():
    """The name of this API."""
    return "cuda"


class Thread(api.Thread):
    """A queue on one device, whose kernels follow CUDA C."""

    _api_id = "cuda"
    _prelude = "".join(
        [f"#define {name} {body}\n" for name, body in _MACROS.items()]
        + [f"#define {name}(axis) ((int){name}(axis))\n" for name in _QUERIES]
    )


Context = Thread
