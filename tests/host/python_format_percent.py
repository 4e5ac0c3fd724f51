print("%d %s %r %5.2f %-5d| %05d %+d %x %#o %e %g %c%c %%" % (3.9, "a", "a", 3.14159, 4, -42, 5, 255, 8, 1234.5, 1e-5, 65, "b"))
print("%s" % [1, 2], "%s" % ((1, 2),), "%(a)s-%(b)03d" % {"a": 1, "b": 2}, "%*d|%.*f" % (4, 1, 1, 2.55), "%5s|%.2s|%.3d" % ("a", "xyz", 7))
for template, values in [("%d %d", (1,)), ("%d", (1, 2)), ("%d", "a"), ("%y", 1)]:
    try:
        template % values
    except (TypeError, ValueError) as error:
        print(type(error).__name__)
