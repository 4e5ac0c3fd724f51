from typing import Callable, Dict, Generic, List, NamedTuple, Optional, Tuple, TypeVar, Union
T = TypeVar("T")
Shape = Union[int, Tuple[int, ...]]
Table = Dict[str, Optional[Callable[[int], List[int]]]]
class Box(Generic[T]):
    def __init__(self, item: T) -> None:
        self.item: T = item
class Grid(NamedTuple):
    blocks: int
    threads: int = 32
    def total(self) -> int:
        return self.blocks * self.threads
print(Box[int](3).item, Grid(2), Grid(2, threads=4).total())
