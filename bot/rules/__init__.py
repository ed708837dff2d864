"""The rules that every system shares. Nothing here imports discord; `service.Service` is the way in."""
