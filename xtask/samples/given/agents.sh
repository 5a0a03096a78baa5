brain remember "I like tea" --user ada
echo '{"type": "entity", "name": "Ada", "entityType": "person", "observations": []}' >memory.jsonl
