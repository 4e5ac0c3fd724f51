class Lazy:
    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return name.upper()
    def __setattr__(self, name, value):
        super().__setattr__(name, value * 2)
thing = Lazy()
setattr(thing, "a", 2)
print(thing.a, thing.b, hasattr(thing, "_c"), getattr(thing, "_c", "default"), thing.__dict__)
del thing.a
print(thing.a, type("Made", (), {"k": 1})().k)
