import numpy as np

for r in (np.random.RandomState(5), np.random.default_rng(5)):
    print(r.exponential(2, 2), r.gamma(0.5, 2, 2), r.gamma(3, size=2), r.beta(0.5, 0.5, 2), r.beta(2, 3, 2))
    print(r.poisson(3, 5), r.poisson(50, 5), r.binomial(10, 0.3, 5), r.binomial(1000, 0.6, 5), r.geometric(0.2, 5))
    print(r.chisquare(3, 2), r.standard_t(4, 2), r.lognormal(size=2), r.laplace(size=2), r.logistic(1, 2, 2))
    print(r.rayleigh(2, 2), r.weibull(1.5, 2), r.standard_cauchy(2), r.multinomial(10, [0.2, 0.3, 0.5], 2))
