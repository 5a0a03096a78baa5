from types import SimpleNamespace

my_model = SimpleNamespace(
    encode=lambda texts: [[1.0, len(text)] for text in texts],
    reply=lambda messages, max_tokens: "",
)
