"""Price options in a range kernel, and check put-call parity."""
import time
from math import erf, exp, log, sqrt

import dpnp
import numba_dpex as dpex
from numba_dpex import kernel_api as kapi

OPTIONS, RATE, VOLATILITY = 256, 0.1, 0.2


@dpex.device_func
def normal_cdf(x):
    return 0.5 + 0.5 * erf(x / sqrt(2.0))


@dpex.kernel
def price_options(item: kapi.Item, price, strike, years, rate, volatility, call, put):
    i = item.get_id(0)
    spread = volatility * sqrt(years[i])
    d1 = (log(price[i] / strike[i]) + (rate + 0.5 * volatility**2) * years[i]) / spread
    discounted = strike[i] * exp(-rate * years[i])
    call[i] = price[i] * normal_cdf(d1) - discounted * normal_cdf(d1 - spread)
    put[i] = discounted * normal_cdf(spread - d1) - price[i] * normal_cdf(-d1)


def main():
    dpnp.random.seed(777)
    price, strike = (dpnp.random.uniform(10.0, 50.0, OPTIONS) for _ in range(2))
    years = dpnp.random.uniform(1.0, 2.0, OPTIONS)
    call, put = dpnp.empty(OPTIONS), dpnp.empty_like(price)
    print("Using device ...")
    price.sycl_device.print_device_info()

    start = time.perf_counter()
    dpex.call_kernel(price_options, dpex.Range(OPTIONS), price, strike, years, RATE, VOLATILITY, call, put)
    print(f"{OPTIONS} options in {time.perf_counter() - start:.3g} s")
    print("call:", call[:3])
    assert dpnp.allclose(call - put, price - strike * dpnp.exp(-RATE * years))


if __name__ == "__main__":
    main()
