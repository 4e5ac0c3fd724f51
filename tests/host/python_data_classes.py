from dataclasses import asdict, astuple, dataclass, field, replace
@dataclass
class Config:
    size: int
    scale: float = 1.0
    tags: list = field(default_factory=list)
    def __post_init__(self):
        self.blocks = self.size // 32
@dataclass(frozen=True, order=True)
class Version:
    major: int
    minor: int = 0
c = Config(64, tags=["x"])
print(c, c.blocks, c == Config(64, 1.0, ["x"]), asdict(c), replace(c, scale=2), sorted({Version(2), Version(1, 5), Version(2)}), astuple(Version(1)))
try:
    Version(1).major = 2
except AttributeError as error:
    print(type(error).__name__, error)
