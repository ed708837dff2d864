"""The rules that every system shares. Nothing here imports discord; `service.Rules` is the way in."""
