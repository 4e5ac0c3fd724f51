from collections import namedtuple

version_info = namedtuple("version_info", "major minor micro releaselevel serial")(3, 11, 0, "final", 0)
float_info = namedtuple("float_info", "max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix")(
    1.7976931348623157e308, 1024, 308, 2.2250738585072014e-308, -1021, -307, 15, 53, 2.0**-52, 2
)
