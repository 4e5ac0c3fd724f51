import bisect, heapq
heap = [5, 1, 8, 3, 2, 9]
heapq.heapify(heap)
heapq.heappush(heap, 0)
print(heap[:], [heapq.heappop(heap) for _ in range(3)], heap, heapq.nlargest(2, heap), bisect.bisect_left([1, 2, 2, 3], 2), bisect.bisect([1, 2, 2, 3], 2))
