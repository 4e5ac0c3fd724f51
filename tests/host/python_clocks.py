import time
start, wall = time.perf_counter(), time.time()
time.sleep(0.02)
print(time.perf_counter() - start >= 0.02, time.time() - wall >= 0.019, wall > 1e9, type(time.perf_counter_ns()).__name__)
