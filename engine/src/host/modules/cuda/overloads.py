"""`kernel.overloads`, which programs read to size a grid that syncs as a whole."""


class _Overload:
    def max_cooperative_grid_blocks(self, blockdim: int | tuple[int, ...], dynsmemsize: int = 0) -> int:
        threads = 1
        for size in blockdim if isinstance(blockdim, tuple) else (blockdim,):
            threads *= size
        # Few enough for the simulator to hold them all at once.
        return 2**16 // max(threads, 32)


class _Overloads(dict):
    def __init__(self, kernel: object) -> None:
        super().__init__({signature: _Overload() for signature in kernel.signatures})

    def __getitem__(self, signature: tuple) -> _Overload:
        # A signature may name an array's layout, which makes no other kernel here.
        return _Overload()
