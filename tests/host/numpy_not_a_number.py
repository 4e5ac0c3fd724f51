import numpy as np

x = np.array([1.0, np.nan, np.inf, -np.inf, -0.0])
print(x, np.isnan(x), np.isinf(x), np.isfinite(x), np.isposinf(x), np.signbit(x), x.max(), np.sort(x), x.argmax())
print(np.nan_to_num(x, posinf=9, neginf=-9), np.fmax(x, 0), np.maximum(x, 0))
m = np.array([[1, np.nan, 3], [4, 5, np.nan]])
print(np.nansum(m), np.nanmean(m, 0), np.nanmax(m, 1), np.nanmin(m), np.nanstd(m), np.nanmedian(m, 1), np.nanargmax(m))
print(np.nancumsum(m), np.nanprod(m), np.nanpercentile(m, 50), np.median(m, 0))
