"""The text of `/help`, but for each system's own. `{an.option}` is filled in as it is in a system's guide."""

from msgspec import Struct


class Topic(Struct, frozen=True):
    title: str
    button: str
    lines: tuple[str, ...]
    onward: tuple[str, ...] = ()  # The topics that its buttons lead to.


TOPICS = {
    "start": Topic(
        "Getting started",
        "Getting started",
        (
            "A DM begins in a channel with `/campaign start`. `/help topic:compare` helps choose a magic system.",
            "Each player makes a character: `/caster create name:Dave level:5 int:17 wis:12 hp:14 spells:fireball`",
            "Then `/cast fireball at the ogre`. `/odds fireball` shows the chances first, and `/status` what is left.",
            "`/rest time:8h` starts a timer, and `/wait` runs it out. `/undo` takes back a slip.",
            "`/help` then explains your own character's magic.",
        ),
        ("compare", "classes", "dm"),
    ),
    "dm": Topic(
        "For the DM",
        "For the DM",
        (
            "`/dm inbox` has what waits for your word. Nobody is held up meanwhile.",
            "`/dm amend value:+2 label:high ground` changes a past cast and keeps its dice.",
            "`/dm modifier add value:-2 label:wind` stands until removed.",
            "`/dm rest time:8h` rests the party. `/dm time by:3d` and `/dm round` pass time.",
            "`/dm adjust by:+3 caster:Dave` changes points or more. `/undo`, or a long press on a post, takes it back.",
            "`/caster create npc:true` makes a caster whose numbers only DMs see. `/cast Lich: web` casts for anyone.",
        ),
        ("rules", "start"),
    ),
    "rules": Topic(
        "House rules",
        "House rules",
        (
            "`/campaign set` lists the rules as you type, and `/campaign show` those that you have changed.",
            "A pool, cost or rate takes a list by level, like `2, 4, 7, 11`, or a formula, like `3*level + int`. "
            "`default` goes back to the article.",
            "`/dm spell` adds or changes a spell, and its `cost:` sets that spell's price.",
            "`/dm table` gives you a table to edit. `/dm import` takes it back, or a list of spells.",
            "`/campaign export` gives a copy of everything.",
        ),
        ("compare", "dm"),
    ),
    "classes": Topic(
        "Any class, or two",
        "Classes",
        (
            "`/caster create name:Grunt class:fighter level:5 hp:40` makes a character with HP, items and no magic.",
            "A class that the campaign's system lacks, like `class:cleric`, prepares spells in ordinary slots.",
            "`/caster multiclass class:cleric level:3` adds a casting class. One rest serves both.",
            "The spell picks the class. If both have it, add `as cleric`.",
        ),
        ("items", "wounds"),
    ),
    "items": Topic(
        "Wands, scrolls and potions",
        "Items",
        (
            "`/items add name:Wand of Fire spells:fireball x2, burning hands charges:20` makes one. "
            "`x2` is that spell's cost in charges.",
            "`/cast fireball from wand` casts at the item's level. Anyone can, and it costs only charges.",
            "An item of one charge is gone once used. `daily:true` refills one with a night's sleep.",
            "`/items list` shows yours, and `/items give` hands one over.",
        ),
        ("wounds",),
    ),
    "wounds": Topic(
        "Damage and healing",
        "Damage",
        (
            "Name a character, as in `/cast cure light wounds on Grunt`, and the post gets an Apply button.",
            "The caster may apply healing. Damage waits for its target's player or a DM, and Half is for a save.",
            "`/apply` does the same, and its `amount:` splits the dice.",
            "`/hp change:-1d8 arrow` is for all other harm, and `+5` heals.",
            "{deaths-door}HP can fall to -10.",
            "Each day of ordinary life gives back {healing}.",
        ),
        ("ongoing",),
    ),
    "ongoing": Topic(
        "What is still running",
        "Ongoing",
        (
            "A spell with a duration runs on its targets, and ages with their time. `/ongoing list` shows them.",
            "`/ongoing end name:haste` ends one early.",
            "`/ongoing add name:torch lasts:1h` tracks anything else.",
            "In a fight, the DM passes each round with `/dm round`.",
            "Back after a while? `/recap` tells you what happened, and what waits for you.",
        ),
        ("time",),
    ),
    "time": Topic(
        "Game time",
        "Time",
        (
            "Each character has their own clock, so nobody waits for anyone. Only a DM moves the date.",
            "Resting, studying and preparing are timers, one at a time. `/wait` runs one out; `/wake` ends it now.",
            "Casting or taking damage ends a timer early, with credit for the time that has passed.",
            "A broken sleep and the next count as one, if it begins within two hours.",
            "Write times like `8h`, `1h30`, `2 turns`, `3d` or `1d6 hours`. A round is {round}, and a turn 10 minutes.",
        ),
        ("ongoing",),
    ),
    "secrets": Topic(
        "Secrets",
        "Secrets",
        (
            "`/cast charm person secret` shows the details only to you and the DMs.",
            "Your numbers are then hidden from the others. Rolls and HP show again after a night's sleep, and the rest "
            "too if a night refills it.",
            "`/caster reveal` shows it all now.",
            "`/roll 1d20 secret:true` rolls in secret.",
        ),
    ),
    "dice": Topic(
        "Dice",
        "Dice",
        (
            "`/roll 1d20+5 to hit, 1d8+3 damage` makes two rolls, each with its label.",
            "`1d20+5 adv` and `dis` roll twice. `4d6kh3` keeps the highest three.",
            "`3d6x10`, `8d6/2` and brackets work, and division rounds down.",
            "`3d6!` explodes, `d%` is a d100, and `6#d20` rolls six times.",
            "`secret:true` keeps a roll between you and the DMs.",
        ),
        ("posts",),
    ),
    "posts": Topic(
        "Casting inside a post",
        "In a post",
        (
            "Mention the bot anywhere in your post, and put each command in brackets: `[cast sleep on the guards]`.",
            "Up to five run, in order, and `[roll 1d20+2]` and `[rest 8h]` work too. A refused one stops the rest.",
            "The rest of the post is never stored, and an edit runs nothing.",
            "A post has no private reply, so use `/cast` for a secret.",
        ),
        ("dice",),
    ),
    "privacy": Topic(
        "Privacy",
        "",  # Only the command can attach the host's link.
        (
            "The bot stores your Discord id, your characters, and the commands that change the game. It keeps no "
            "usernames, and none of your posts' prose.",
            "It is all in one file, which whoever hosts the bot can read. Nothing is sent to anyone but Discord.",
            "A campaign goes when a DM deletes it, or 30 days after the bot leaves its server.",
            "`/log csv:true` gives you a copy. `/forget-me` erases what identifies you, from every campaign.",
        ),
    ),
}
