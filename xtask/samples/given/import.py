from pathlib import Path

from brain_memory import Store

store = Store("agent.brain")
Path("calendar.ics").write_text(
    "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nDTSTART:20250303T090000Z\nSUMMARY:Pottery\n"
    "END:VEVENT\nEND:VCALENDAR\n"
)
