s = "héllo, wörld"
print(s[1], s[-1], s[2:5], s[::-1], s[::3], s[-5:], s[100:], len(s), list(s[:3]), s * 2, "ab" "cd", max(s), "abc"[5:1:-1])
