import statistics as s
data = [2.5, 3.25, 5.5, 11.25, 11.75, 0.1]
print(s.mean(data), s.mean([1, 2, 3]), s.median(data), s.mode("abb"), s.stdev(data), s.pstdev(data), s.variance(data), s.fmean([1, 2]), s.pvariance([1, 3]))
