from support import run_python


def test_no_framework_is_imported_before_its_adapter():
    program = """
        import sys
        import brain_memory, brain_memory.mem0
        print(sorted({"agents", "langgraph", "llama_index", "mem0", "pydantic"} & set(sys.modules)))
    """
    assert run_python(program) == "[]\n"
