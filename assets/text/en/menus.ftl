### Menus. A message called NAME-help explains the row called NAME.

select = Select
back = Back
on = On
off = Off

## Title

campaign = Campaign
campaign-help = Fight your way off Mars, alone or together
mode-coop = Co-op
mode-deathmatch = Deathmatch
mode-deathmatch-help = Everyone against everyone
mode-horde = Horde
mode-horde-help = Hold out against growing waves
custom = Your levels
settings = Settings
credits = Credits
quit = Quit

## Mods

mods = Mods
mods-help = Levels, enemies and weapons that other players have made
mods-how = To install a mod, drop its zip on this window, or put it in { $it }
mod-installed = { $it } is installed and switched on.
mod-campaign-help = A mod's own campaign
mod-clashes = Clash
mod-clash = { $later } overrides { $earlier }: { $what }. The one switched on last wins.

## Setting up a match

continue = Continue
new-game = New game
new-game-help = Start from the first level. Your records are kept.
start = Start
level = Level
side-view = Side view
top-down = Top-down
best-wave = Best: wave { $it }
flow = Route
flow-help = Story returns to a map of gates. Classic goes straight on.
flow-story = Story
flow-classic = Classic
skill = Skill
skill-help = Sets the enemies, the damage you take and how sharp bots are
skill-easy = Easy
skill-normal = Normal
skill-hard = Hard
rivals = Bots
partners = Bot partners
friendly-fire = Friendly fire
frag-limit = Frag limit
time-limit = Minutes
no-limit = No limit

## The couch

players = Players
player-number = P{ $it }
pad-joins = to join
first-player = Keys, mouse or any free pad
remove-player = Remove
pad-lost = Player { $it }'s pad is gone. Press a button on any free pad.
pad-found = A pad is plugged in

## Pause

paused = Paused
menu = Menu
resume = Resume
restart = Restart level
skip = Skip level
pick-level = Pick a level
level-locked = Finish the level before it to open this one
leave = Leave match
leave-it = Leave
leave-match = Leave the match?
area-dunes = Dunes
area-mine = Mine
area-lab = Ice lab
area-launch = Launch site

## Typing

type-capitals = A/a
type-page = a é я
type-space = Space
type-erase = Erase
not-set = Not set
type-paste = Paste
type-done = Done
