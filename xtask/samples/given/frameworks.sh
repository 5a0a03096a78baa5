echo '{"results": [{"id": "1", "memory": "Keeps bees", "user_id": "mei"}]}' >dump.json
