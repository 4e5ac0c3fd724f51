words = ["pear", "Fig", "apple", "kiwi", "date"]
print(sorted(words), sorted(words, key=str.lower), sorted(words, key=len), sorted(words, key=len, reverse=True))
pairs = [(2, "b"), (1, "z"), (2, "a")]
pairs.sort()
print(pairs, sorted({3: 1, 1: 2}), sorted([2.5, 1, True, -7]), sorted(range(20), key=lambda n: (n % 3, -n)))
