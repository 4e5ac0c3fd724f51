from matplotlib.colors import Colormap as _Map

viridis = _Map("440154 482475 414487 355f8d 2a788e 21918c 22a884 44bf70 7ad151 bddf26 fde725")
plasma = _Map("0d0887 41049d 6a00a8 8f0da4 b12a90 cc4778 e16462 f2844b fca636 fcce25 f0f921")
inferno = _Map("000004 160b39 420a68 6a176e 932667 bc3754 dd513a f37819 fca50a f6d746 fcffa4")
magma = _Map("000004 140e36 3b0f70 641a80 8c2981 b73779 de4968 f7705c fe9f6d fecf92 fcfdbf")
cividis = _Map("00224e 1a386f 434e6c 61656f 7d7c78 9b9476 bcae6c dec958 fee838")
turbo = _Map("30123b 434eba 4685fa 28bceb 1ae4b6 55fa76 a4fc3c d9e436 faba39 fb7e21 e4450a b91e02 7a0403")
jet = _Map("000080 0000df 0028ff 0080ff 00d4ff 36ffc1 7dff7a c1ff36 ffe600 ff9400 ff4700 df0000 800000")
hot = _Map("0b0000 5f0000 b30000 ff0800 ff5c00 ffb000 ffff07 ffff85 ffffff")
coolwarm = _Map("3b4cc0 6282ea 8db0fe b9d0f9 dddcdc f5c4ac f4987a dd5f4b b40426")
rainbow = _Map("8000ff 4e4dfc 1996f3 18cde4 4df3ce 80ffb4 b2f396 e6cd73 ff964f ff4d27 ff0000")
hsv = _Map("ff0000 ff7c00 fcf500 84ff00 08ff00 00ff74 00fff6 008cff 0010ff 7200ff ee00ff ff0094 ff0018")
twilight = _Map("e2d9e2 a6bfca 6d90c0 5f58b0 531e7c 2f1436 64194b 9f3c50 c0755e d0b39e e2d9e2")
bone = _Map("000000 1c1c27 38384e 545574 707b90 8ca2ac a9c8c8 d5e4e4 ffffff")
terrain = _Map("333399 1276dc 00b2b2 31d670 99eb85 fefe98 ccbe7d 987b61 997c76 cdbfbc ffffff")
gray = _Map("000000 ffffff")
binary = _Map("ffffff 000000")
cool = _Map("00ffff ff00ff")
bwr = _Map("0000ff ffffff ff0000")
seismic = _Map("00004c 0000ff ffffff ff0000 800000")
Greys = _Map("ffffff f0f0f0 d9d9d9 bdbdbd 959595 727272 515151 242424 000000")
Blues = _Map("f7fbff deebf7 c6dbef 9dcae1 6aaed6 4191c6 2070b4 08509b 08306b")
Greens = _Map("f7fcf5 e5f5e0 c7e9c0 a0d99b 73c476 40aa5d 228a44 006c2c 00441b")
Reds = _Map("fff5f0 fee0d2 fcbba1 fc9272 fb694a ee3a2c ca181d a30f15 67000d")
RdBu = _Map("67001f b1182b d6604d f3a481 fddbc7 f6f7f7 d1e5f0 90c4dd 4393c3 2065ab 053061")
Spectral = _Map("9e0142 d43d4f f46d43 fdad60 fee08b ffffbe e6f598 aadca4 66c2a5 3387bc 5e4fa2")
grey = gray
gray_r = gray.reversed()
Greys_r = Greys.reversed()
RdBu_r = RdBu.reversed()


def get_cmap(name=None):
    """A colour map by name; `_r` at the end reverses it."""
    import numpy as np
    from matplotlib import cm

    if name is None or callable(name):
        return name or viridis
    found = getattr(cm, name.removesuffix("_r"), None)
    if not isinstance(found, _Map):
        raise np._unsupported(f"the colour map {name!r}", "use one that `matplotlib.cm` has, such as 'viridis'")
    return found.reversed() if name.endswith("_r") else found
