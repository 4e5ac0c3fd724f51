class ExecutionPlacementError(ValueError):
    """The arrays of one operation live on different queues."""


def get_execution_queue(qs):
    """The queue that all of `qs` are, or None if they differ."""
    queues = list(qs)
    return queues[0] if queues and all(queue == queues[0] for queue in queues) else None


def get_coerced_usm_type(usm_types):
    """The kind of USM for a result: device before shared before host."""
    kinds = ["device", "shared", "host"]
    given = list(usm_types)
    if not given or any(kind not in kinds for kind in given):
        return None
    return min(given, key=kinds.index)


def validate_usm_type(usm_type, allow_none=True):
    """Raises unless `usm_type` is 'device', 'shared' or 'host'."""
    if usm_type is None and allow_none:
        return
    if not isinstance(usm_type, str):
        raise TypeError(f"usm_type must be a str, not {type(usm_type).__name__}")
    if usm_type not in ("device", "shared", "host"):
        raise ValueError(f"usm_type must be 'device', 'shared' or 'host', not {usm_type!r}")
