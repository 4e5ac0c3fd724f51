from itertools import accumulate, chain, count, cycle, dropwhile, groupby, islice, pairwise, repeat, starmap, takewhile, tee, zip_longest
print(list(islice(count(5, 2), 1, 6, 2)), list(islice(cycle("ab"), 3)), list(repeat(0, 2)), list(accumulate([1, 2, 3], initial=0)), list(accumulate([1, 3, 2], max)))
print(list(chain("a", [1])), list(chain.from_iterable(["ab", "c"])), [(k, len(list(g))) for k, g in groupby("aabccc")], list(pairwise("abc")))
print(list(takewhile(bool, [1, 0, 1])), list(dropwhile(bool, [1, 0, 1])), list(starmap(pow, [(2, 3)])), list(zip_longest("ab", [1])), [list(t) for t in tee(iter("ab"))])
