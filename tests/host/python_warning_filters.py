import warnings
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    warnings.filterwarnings("ignore", message="quiet.*")
    warnings.warn("Quiet please")
    warnings.warn("old", DeprecationWarning)
print([(w.category.__name__, str(w.message)) for w in caught])
warnings.simplefilter("error", RuntimeWarning)
try:
    warnings.warn("loud", RuntimeWarning)
except RuntimeWarning as warning:
    print(repr(warning))
