import json
data = {"b": [1, 2.5, None, True], "a": {"é\n": "😀"}, "empty": []}
print(json.dumps(data), json.loads(json.dumps(data)) == data, json.dumps({1: (1,)}), json.loads(" [-1e2, 3] "))
print(json.dumps(data, indent=2, sort_keys=True, ensure_ascii=False))
try:
    json.loads("[1, x]")
except ValueError as error:
    print(error)
