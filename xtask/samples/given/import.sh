mkdir -p Downloads notes .claude/projects
echo '{"speaker": "user", "text": "I keep bees"}' >turns.jsonl
python3 -m zipfile --create Downloads/export.zip turns.jsonl
echo "The hives are by the north wall." >notes/bees.md
echo '{"type": "user", "uuid": "1", "sessionId": "a", "cwd": "/", "timestamp": "2025-03-03T09:00:00Z",
    "message": {"role": "user", "content": "We use pnpm"}}' | tr -d '\n' >.claude/projects/a.jsonl
