git init --quiet
brain fact "I am allergic to hazelnuts"
id=$(brain review --json | python3 -c 'import json, sys; print(json.load(sys.stdin)["items"][0]["id"])')
