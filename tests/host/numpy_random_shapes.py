import numpy as np

for r in (np.random.RandomState(8), np.random.default_rng(8)):
    print(r.gumbel(1, 2, 2), r.pareto(3, 2), r.triangular(0, 1, 4, 3), r.dirichlet([1, 2, 3], 2))
    print(r.uniform([0, 10], [1, 20], (2, 2)), r.poisson([1, 100]), r.normal(size=0), r.exponential(size=(1, 1, 2)))
    draws = r.multivariate_normal([5, -5], [[2, 1], [1, 3]], 4000)
    print(draws.mean(0).round(), np.cov(draws.T).round())
