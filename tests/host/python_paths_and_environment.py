import os
from os import path
os.environ["NDLAB_EXAMPLE"] = "1"
print(os.getenv("NDLAB_EXAMPLE"), os.environ.get("NDLAB_ABSENT", "no"), path.join("a", "b/", "c.txt"), path.split("/a/b.c"), path.splitext("x.tar.gz"))
print(path.splitext(".rc"), path.basename("a/b"), path.dirname("/a"), path.exists("no-such-file"))
