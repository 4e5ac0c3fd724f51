def _rise(heap, at, top):
    while at > top and heap[at] < heap[parent := (at - 1) // 2]:
        heap[at], heap[parent], at = heap[parent], heap[at], parent


def _sink(heap, top):
    at = top
    while (child := 2 * at + 1) < len(heap):
        child += child + 1 < len(heap) and not heap[child] < heap[child + 1]
        heap[at], heap[child], at = heap[child], heap[at], child
    _rise(heap, at, top)


def heappush(heap, item):
    """Adds an item."""
    heap.append(item)
    _rise(heap, len(heap) - 1, 0)


def heappop(heap):
    """Removes the least item and gives it."""
    last = heap.pop()
    return heapreplace(heap, last) if heap else last


def heapreplace(heap, item):
    """Gives the least item, and puts another in its place."""
    least, heap[0] = heap[0], item
    _sink(heap, 0)
    return least


def heapify(x):
    """Arranges a list as a heap."""
    for top in reversed(range(len(x) // 2)):
        _sink(x, top)


def nsmallest(n, iterable, key=None):
    """The n least items."""
    return sorted(iterable, key=key)[: max(n, 0)]


def nlargest(n, iterable, key=None):
    """The n greatest items."""
    return sorted(iterable, key=key, reverse=True)[: max(n, 0)]
